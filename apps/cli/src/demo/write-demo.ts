import { copyFile, mkdir, mkdtemp, readdir, readFile, realpath, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { BuiltInAgent } from "@laneway/domain";
import { parseDocument } from "yaml";
import { git } from "../repository.ts";

/** The build copies this folder next to the bundle. */
const SAMPLE = fileURLToPath(new URL("demo-sample", import.meta.url));

/** The sample's first commit owes nothing to the user's identity, hooks or signing key. */
const OWN_CONFIG = [
  "user.name=Laneway",
  "user.email=laneway@localhost",
  "commit.gpgsign=false",
  "core.hooksPath=/dev/null",
].flatMap((setting) => ["-c", setting]);

/** A new folder with a repository, a plan for it, and the scripted agent unless a real one is named. */
export async function writeDemo(real?: BuiltInAgent): Promise<{ repo: string; planFile: string }> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "laneway-demo-")));
  const repo = join(folder, "calculator");
  await mkdir(repo);
  await writeFile(join(repo, "README.md"), "# Calculator\n\nArithmetic on the command line.\n");
  await git(repo, "init", "--quiet", "--initial-branch=main");
  await git(repo, "add", "--force", ".");
  await git(repo, ...OWN_CONFIG, "commit", "--quiet", "--message=Start the calculator");

  const plan = parseDocument(await readFile(join(SAMPLE, "plan.yaml"), "utf8"));
  plan.setIn(["agents", "build"], real ?? plan.createNode({ command: await writeScriptedAgent(folder) }));
  const planFile = join(folder, "plan.yaml");
  await writeFile(planFile, plan.toString({ flowCollectionPadding: false, lineWidth: 0 }));
  return { repo, planFile };
}

/** Returns its command. */
async function writeScriptedAgent(folder: string): Promise<string[]> {
  // A sandbox is sure to show an agent only the files that its command names, so the solution travels as one.
  const agent = join(folder, "agent.mjs");
  const solution = join(folder, "solution.json");
  await copyFile(join(SAMPLE, "agent.mjs"), agent);
  await writeFile(solution, JSON.stringify(await filesIn(join(SAMPLE, "solution"))));
  return [process.execPath, agent, solution];
}

async function filesIn(folder: string): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, path)] = await readFile(path, "utf8");
  }
  return files;
}
