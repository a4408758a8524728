import type { ScopeGuard } from "../adapter.ts";
import type { PermissionRequest } from "./claude-events.ts";

type Decision = { behavior: "allow"; updatedInput: object } | { behavior: "deny"; message: string };

/** The tools that write a file, and the input that names it. */
const WRITING_TOOLS: Readonly<Record<string, string>> = {
  Write: "file_path",
  Edit: "file_path",
  MultiEdit: "file_path",
  NotebookEdit: "notebook_path",
};

const NOBODY_TO_ASK =
  "A rule in the settings says to ask a person before this, and nobody is there to ask. Do without it, or report that you are blocked.";

/** Answers in the user's place. The sandbox is what confines the agent, so nearly everything is allowed. */
export async function decidePermission(request: PermissionRequest, scope: ScopeGuard | undefined): Promise<Decision> {
  const { tool_name, input, decision_reason_type } = request;
  if (decision_reason_type === "rule") return { behavior: "deny", message: NOBODY_TO_ASK };
  const path = input[WRITING_TOOLS[tool_name] ?? ""];
  const refusal = typeof path === "string" ? await scope?.refusalOf(path) : null;
  return refusal ? { behavior: "deny", message: refusal } : { behavior: "allow", updatedInput: input };
}
