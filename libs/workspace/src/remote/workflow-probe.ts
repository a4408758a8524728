import { amendTree } from "../changes.ts";
import type { Mirror } from "../mirror.ts";
import { refusalOf } from "./probe.ts";

const PROBE_PATH = ".github/workflows/laneway-probe.yml";
/** Nothing but a person starts it, and only from the default branch, where it never arrives. */
const IDLE_WORKFLOW = "on: workflow_dispatch\njobs: { idle: { runs-on: ubuntu-latest, steps: [{ run: exit }] } }\n";

/** GitHub takes a commit that touches a workflow only from a credential with a permission of its own for that. */
export async function refusalOfWorkflow(
  mirror: Mirror,
  ref: string,
  parent: string,
  scratchIndex: string,
): Promise<string | null> {
  const { text: blob } = await mirror.git(["hash-object", "-w", "--stdin"], { input: IDLE_WORKFLOW });
  const added = { path: PROBE_PATH, mode: "100644", blob };
  const tree = await amendTree(mirror, await mirror.treeOf(parent), [added], scratchIndex);
  return refusalOf(mirror, ref, await mirror.commit(tree, [parent], "See whether the remote takes a workflow"));
}
