import { OPERATOR_NAME, type Grant } from "@laneway/api";
import { Refusal } from "@laneway/domain";
import { lineageOf, lineageOfSubmitter, type Sql } from "@laneway/store";

/**
 * Why the approver does not count as someone other than the submitter, or null if they do. Each is given as a name and
 * then its makers' names. The last of those is the operator or a person.
 */
export function whyNotAnother(approver: readonly string[], submitter: readonly string[]): string | null {
  const [approverName] = approver;
  const [submitterName = ""] = submitter;
  if (approverName === submitterName) return `${approverName} submitted this run`;
  if (approver.includes(submitterName))
    return `the token ${approverName} comes from ${submitterName}, who submitted this run`;

  // The operator makes tokens for many people. Otherwise a person could submit with a token, and approve without it.
  const source = approver.at(-1);
  const isSamePerson = source !== OPERATOR_NAME && source === submitter.at(-1);
  if (!isSamePerson) return null;
  const alsoFrom = approverName === source ? "" : `, as ${approverName} does`;
  return `the token ${submitterName}, which submitted this run, comes from ${source}${alsoFrom}`;
}

/** For `LANEWAY_APPROVERS=others`. A run's submitter never changes, so this needs no lock. */
export async function requireAnotherApprover(sql: Sql, caller: Grant, run: string): Promise<void> {
  const why = whyNotAnother(await lineageOf(sql, caller.name), await lineageOfSubmitter(sql, run));
  if (why === null) return;
  throw new Refusal("forbidden", {
    code: "approval.own",
    message: `This gateway takes approvals only from someone else, and ${why}.`,
    action: `Ask a colleague to approve it. They get the command from: laneway status ${run}`,
  });
}
