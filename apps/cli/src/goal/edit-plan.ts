import { spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Client } from "@laneway/client";
import { Refusal } from "@laneway/domain";
import { reportFailure } from "../failure.ts";
import { loadPlan } from "../plan-source.ts";
import { shellWord } from "../terminal/layout.ts";
import { note, warn } from "../terminal/output.ts";

/** Amends the run with what the user saves in their editor. Edits that are refused stay in their file. */
export async function editPlan(client: Client, run: string): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "laneway-plan-"));
  const file = join(folder, "plan.yaml");
  await writeFile(file, await client.planFile(run));
  try {
    if (openEditor(file)) await client.amend(run, (await loadPlan(file)).document);
    else warn("The editor failed, so the plan is as it was. VISUAL or EDITOR names another.");
    await rm(folder, { recursive: true });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    reportFailure(error, {});
    note(`Your edits are kept. To use them, answer no, mend them, and run: laneway amend ${run} ${shellWord(file)}`);
  }
}

/** As with git, the variable is a shell command, such as `code --wait`. */
function openEditor(file: string): boolean {
  const editor = process.env.VISUAL || process.env.EDITOR || "vi";
  return spawnSync("sh", ["-c", `${editor} "$1"`, "sh", file], { stdio: "inherit" }).status === 0;
}
