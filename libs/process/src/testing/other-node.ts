import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { build } from "rolldown";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./programs.ts";

/** Runs `script` in a second Node process, with this library as `lib`, until it first prints. */
export async function inOtherNode(
  script: string,
  flags: string[] = [],
): Promise<{ node: ChildProcess; printed: string }> {
  const file = join(scratchFolder(), "lib.mjs");
  await build({ input: join(import.meta.dirname, "../index.ts"), platform: "node", output: { file } });
  const source = `import * as lib from ${JSON.stringify(file)};\n${script}`;
  const node = spawn(process.execPath, [...flags, "--input-type=module"], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void node.kill("SIGKILL"));
  node.stdin.end(source);
  const [chunk] = await Promise.race([once(node.stdout, "data"), once(node.stdout, "end")]);
  return { node, printed: String(chunk).trim() };
}
