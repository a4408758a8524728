import { scopeSchema, type PlanInput } from "@laneway/domain";
import type { Issue } from "../forge.ts";
import { IssueRefusal } from "./issue-refusal.ts";
import type { Selected } from "./select.ts";

export type IssueTask = NonNullable<PlanInput["tasks"]>[number];

const idOf = (issue: number): string => `issue-${issue}`;
const storable = (text: string): string => text.toWellFormed().replaceAll("\0", "");

function textOf({ number, title, body }: Issue): string {
  return storable(`Issue #${number}: ${title}\n\n${body}`).trim();
}

/** A title becomes a commit's subject, where a stranger's could mention people and close other issues. */
function basicsOf(issue: Issue, trusted: boolean): IssueTask {
  const title = trusted ? storable(issue.title) : `Work on issue ${issue.number}`;
  return { id: idOf(issue.number), issue: issue.number, title, prompt: textOf(issue) };
}

function checkedScope({ issue, scope }: Selected): string[] {
  const [mistake] = (scope.length > 0 && scopeSchema.safeParse(scope).error?.issues) || [];
  if (!mistake) return scope;
  throw new IssueRefusal([issue.number], "invalid", {
    code: "issue.invalid",
    message: `The scope of #${issue.number} has ${JSON.stringify(scope[Number(mistake.path[0])])}, but an entry ${mistake.message}.`,
    action: "Mend the issue's Scope line.",
  });
}

/** `suspect` is the grounds on which it may be fixed already. */
export function issueTask(selected: Selected, suspect?: string): IssueTask {
  const { issue, trusted, dependsOn, parts, partOf } = selected;
  const basics = basicsOf(issue, trusted);
  // Its parts wait for whatever blocks it.
  if (parts.length > 0) return { ...basics, mode: "split", depends_on: parts.map(idOf) };
  const wholes = partOf.map((whole) => `This is one part of the following. Others do the rest.\n\n${textOf(whole)}`);
  const prompt = [basics.prompt, ...wholes].join("\n\n");
  return { ...basics, prompt, scope: checkedScope(selected), depends_on: dependsOn.map(idOf), suspect };
}

export function triageTask(issue: Issue, trusted: boolean, suspect: string): IssueTask {
  return { ...basicsOf(issue, trusted), mode: "triage", suspect };
}
