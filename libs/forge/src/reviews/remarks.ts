import type { Remark } from "@laneway/domain";
import type { Authored, Forge } from "../forge.ts";
import type { Review } from "../pull-requests.ts";
import { isTrusted, type IssuePolicy } from "../selection/policy.ts";

export type ReviewReader = Pick<Forge, "account" | "comments" | "isByInsider"> & {
  pulls: Pick<Forge["pulls"], "reviews">;
};

/** More than these make a further round. */
const MOST_REMARKS = 40;
const MOST_CHARS = 60_000;
const LONGEST_REMARK = 4000;

const COMMAND = /^\s*\/laneway\b[:,]?/i;
const NOT_ON_A_LINE = { thread: null, file: null, line: null };

/** Something that has been said, and whether it asks for a change even if it does not name Laneway. */
interface Said extends Authored, Omit<Remark, "author"> {
  isRequest: boolean;
}

/**
 * What trusted people have asked for on a pull request, less what has been `heard`. A request for changes counts, and
 * so does a comment on a line. Any other comment must be addressed to Laneway, since most are meant for people.
 */
export async function findRemarks(
  forge: ReviewReader,
  policy: IssuePolicy,
  pull: number,
  heard: readonly string[],
): Promise<Remark[]> {
  const reviews = await forge.pulls.reviews(pull);
  const comments = await forge.comments(pull);
  const said: Said[] = [
    ...reviews.flatMap((review) => saidIn(review, reviews)),
    ...comments.map(({ id, body, ...by }) => ({
      ...by,
      ...NOT_ON_A_LINE,
      id: `comment:${id}`,
      message: body,
      isRequest: false,
    })),
  ];

  const remarks: Remark[] = [];
  let room = MOST_CHARS;
  for (const each of said.filter(({ id, message }) => !heard.includes(id) && message.trim() !== "")) {
    if (!isForLaneway(each, await forge.account()) || !(await isTrusted(forge, policy, each))) continue;
    const { id, author, thread, file, line } = each;
    const message = visibleText(each.message).slice(0, LONGEST_REMARK).toWellFormed();
    room -= message.length;
    if (room < 0 || remarks.length === MOST_REMARKS) break;
    if (message !== "") remarks.push({ id, author, message, thread, file, line });
  }
  return remarks;
}

/** An approval asks for nothing, and takes back whatever its author had asked for before. */
function saidIn(review: Review, all: readonly Review[]): Said[] {
  const { id, state, body, comments, author, association } = review;
  if (state === "dismissed") return [];
  const stands = !all.slice(all.indexOf(review)).some((other) => other.author === author && other.state === "approved");
  const onLines = comments
    .filter(({ isResolved }) => !isResolved)
    .map(({ id: comment, body: message, thread, path: file, line }) => ({
      id: `line:${comment}`,
      message,
      thread,
      file,
      line,
    }));
  const isRequest = stands && (state === "changes_requested" || onLines.length > 0);
  const whole = { ...NOT_ON_A_LINE, id: `review:${id}`, message: body };
  return [whole, ...onLines].map((each) => ({ ...each, author, association, isRequest }));
}

/** On a laptop Laneway writes as its user, who has only the command to be told apart from it. */
function isForLaneway({ author, message, isRequest }: Said, account: string): boolean {
  if (COMMAND.test(message)) return true;
  if (author === account) return false;
  const [, mentioned] = /^\s*@([\w.-]*\w)/.exec(message) ?? [];
  return isRequest || mentioned?.toLowerCase() === account.replace(/\[bot\]$/, "").toLowerCase();
}

/** What a page hides, its author may have pasted without seeing it. */
function visibleText(message: string): string {
  return message
    .replace(COMMAND, "")
    .replaceAll(/^ {0,3}<!--[^]*?-->/gm, "")
    .replaceAll("\r\n", "\n")
    .trim();
}
