import type { AnswerToRemarks } from "@laneway/domain";
import { when, type Forge } from "../forge.ts";
import { quoteBlock } from "../publishing/quote.ts";

function replyTo(remark: string, { commit, summary }: AnswerToRemarks): string {
  const headline = commit === null ? "**Nothing was changed.**" : `**Changed** in ${commit}.`;
  return [markerOf(remark), headline, summary && quoteBlock(summary)].filter(Boolean).join("\n\n");
}

function markerOf(remark: string): string {
  return `<!-- laneway:reply ${remark} -->`;
}

/** Gives each thread one reply, and the remarks that are on no line one between them. It is safe to repeat. */
export async function answerRemarks(forge: Forge, pull: number, answer: AnswerToRemarks): Promise<void> {
  if (answer.asked.length === 0) return;
  const written = await ownWords(forge, pull);
  const lastInThread = new Map(answer.asked.map(({ id, thread }) => [thread, id]));
  for (const [thread, remark] of lastInThread) {
    if (written.some((body) => body.startsWith(markerOf(remark)))) continue;
    const body = replyTo(remark, answer);
    if (thread === null) await forge.addComment(pull, body);
    // A person may have deleted the thread.
    else await forge.pulls.reply(pull, thread, body).catch(when([404, 422], undefined));
  }
}

async function ownWords(forge: Forge, pull: number): Promise<string[]> {
  const account = await forge.account();
  const isOwn = ({ author }: { author: string }): boolean => author === account;
  const onLines = (await forge.pulls.reviews(pull)).filter(isOwn).flatMap(({ comments }) => comments);
  return [...onLines, ...(await forge.comments(pull)).filter(isOwn)].map(({ body }) => body);
}
