import type { RunAccount, TaskAccount } from "@laneway/domain";
import { when, type Forge } from "../forge.ts";
import { quoteBlock, quoteInline } from "./quote.ts";

const MARKER = "<!-- laneway:status -->";

function statusOf({ target, base }: RunAccount, task: TaskAccount): (string | null)[] {
  const { state, outcome, reason, summary, triage } = task;
  if (triage?.verdict === "fixed") {
    const where = `${quoteInline(base)} at ${triage.commit}`;
    return [`**Already fixed** on ${where}. An agent checked, and gave this evidence:`, quoteBlock(triage.evidence)];
  }
  if (state === "pending") return ["**Queued.**"];
  if (state === "expanded") return ["**Split.** It is done when its parts are."];
  if (state === "cancelled") return ["**Cancelled.** Nothing has landed for it."];
  if (state === "needs_human")
    return ["**Needs a person.**", reason && quoteBlock(`${reason.code}: ${reason.message}\n${reason.action}`)];
  if (outcome === null && task.pull_request !== null) return [`**In review** at ${task.pull_request}`];
  if (outcome === null) return ["**In progress.**"];
  const headline = {
    landed: `**Landed** on ${quoteInline(target)} as ${task.commit}.`,
    unchanged: `**No change was needed** on ${quoteInline(target)}.`,
    answered: "**Answered.**",
    split: "**Its parts have ended.**",
    skipped: "**Skipped.**",
  }[outcome];
  return [headline, summary && quoteBlock(summary)];
}

export function statusComment(run: RunAccount, task: TaskAccount): string {
  return [MARKER, ...statusOf(run, task), `<sub>Laneway run \`${run.id}\`</sub>`].filter(Boolean).join("\n\n");
}

/** Safe to repeat. An issue is closed only once its comment shows the evidence. Returns what became of it. */
export async function publishStatus(forge: Forge, run: RunAccount, task: TaskAccount): Promise<string> {
  const issue = task.issue === null ? null : await forge.issue(task.issue);
  if (issue === null || issue.isPullRequest) {
    // A token that has lost the whole repository sees no issue either, and that is a failure.
    await forge.defaultBranch();
    return "there is no such issue";
  }
  const body = statusComment(run, task);
  const account = await forge.account();
  const own = (await forge.comments(issue.number)).filter(({ author }) => author === account);
  const existing = own.find((comment) => comment.body.startsWith(MARKER));
  if (!existing) await forge.addComment(issue.number, body);
  else if (existing.body !== body) await forge.editComment(existing.id, body);
  if (task.triage?.verdict !== "fixed" || !issue.open) return "up to date";
  // Gitea keeps an issue open for as long as one that blocks it is.
  return forge.closeIssue(issue.number).then(() => "closed", when([412], "fixed, but blocked by an open issue"));
}
