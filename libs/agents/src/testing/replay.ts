import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { LaneFailure, NO_USAGE, type Failure, type Usage } from "@laneway/domain";
import { readText, type Exit, type RunningProcess } from "@laneway/process";
import { onTestFinished } from "vitest";
import type { Adapter, AgentEnding, AgentJob } from "../adapter.ts";
import { reviewResultSchema } from "../results.ts";
import { jsonLines } from "../session/json-lines.ts";

export function scratchFolder(): string {
  const dir = mkdtempSync(join(tmpdir(), "laneway-agents-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** What a real CLI printed, against the mock model of `test/agents`. */
export function transcript(agent: string, name: string): string[] {
  return readFileSync(join(import.meta.dirname, "..", agent, "transcripts", `${name}.jsonl`), "utf8")
    .trimEnd()
    .split("\n");
}

/** Prints a transcript. One of JSON-RPC waits at each response for a request, and answers that. */
function player(lines: string[], exit: Exit): RunningProcess {
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
  const play = (id?: unknown): void => {
    for (let line = lines.shift(); line !== undefined; line = lines.shift()) {
      const message = JSON.parse(line) as object;
      const isResponse = "jsonrpc" in message && !("method" in message);
      stdout.write(`${isResponse ? JSON.stringify({ ...message, id }) : line}\n`);
      if (isResponse && lines.length > 0) return;
    }
    stdout.end();
  };
  const requests = jsonLines((value) => {
    const { id, method } = value as { id?: unknown; method?: string };
    if (method !== undefined && id !== undefined && !stdout.writableEnded) play(id);
  });
  if (lines[0]?.includes('"jsonrpc"')) readText(stdin, (text) => requests.write(text));
  else play();
  const exited = new Promise<Exit>((resolve) => stdout.on("end", () => setTimeout(resolve, 0, exit)));
  return { stdin, stdout, stderr, exited, stop: () => undefined, hasDescendants: () => false };
}

interface Replay {
  outcome: AgentEnding | Failure;
  usage: Usage;
  log: string;
}

/** Has an adapter review, with a transcript in place of its program. */
export async function replay(
  adapter: Adapter,
  lines: string[],
  { exit = { kind: "exited", code: 0 }, ...fields }: Partial<AgentJob> & { exit?: Exit } = {},
): Promise<Replay> {
  const dir = scratchFolder();
  const seen = { usage: NO_USAGE, log: "" };
  const outcome = await adapter
    .run({
      role: "review",
      prompt: "Review it.",
      schema: reviewResultSchema,
      worktree: dir,
      home: dir,
      exchange: dir,
      resultFile: join(dir, "result.json"),
      variables: {},
      isConfined: false,
      expose: () => Promise.resolve(() => undefined),
      start: () => player(lines, exit),
      output: () => (text) => (seen.log += text),
      say: () => undefined,
      spend: (usage) => (seen.usage = usage),
      ...fields,
    })
    .catch((error: unknown) => {
      if (error instanceof LaneFailure) return error.failure;
      throw error;
    });
  return { outcome, ...seen };
}
