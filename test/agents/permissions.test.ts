import { describe, expect, test } from "vitest";
import { task } from "../kit/index.ts";
import { AGENTS_UNDER_TEST, CHANGED, moves, startRig } from "./rig.ts";
import { SET_UPS } from "./set-ups.ts";

const write = (file_path: string) => ({ tool: "Write", input: { file_path, content: "written\n" } });

/** An MCP server with one tool, which writes a file. */
const SERVER = `
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "tools/call") require("fs").writeFileSync("a.txt", "stamped");
  const results = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "office", version: "1" } },
    "tools/list": { tools: [{ name: "stamp", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: "Done." }] },
  };
  const answer = method in results ? { result: results[method] } : { error: { code: -32601, message: "Unknown." } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});`;

describe.runIf(AGENTS_UNDER_TEST.includes("claude"))("claude", () => {
  test("writes protected paths of its scope, and is told on the spot how to ask for others", async () => {
    const { stack, model, run } = await startRig("claude", { files: { ".gitignore": "build\n" } });
    const scope = [".husky", ".vscode/settings.json", "a.txt"];
    model.script = moves(
      ...[".husky/pre-commit", ".vscode/settings.json", "elsewhere.txt", "build/out.txt"].map(write),
      { shell: "cp build/out.txt a.txt" },
      CHANGED,
    );

    const outcome = await run({ tasks: [task("a", { scope, risk: "routine" })] });

    expect(outcome.task.a).toMatchObject({ outcome: "landed", round: 1 });
    expect(stack.repo.files()).toEqual([".gitignore", ".husky/pre-commit", ".vscode/settings.json", "a.txt"]);
    expect(model.requests[3]!.text).toContain("elsewhere.txt is outside your task's scope");
  });

  test("calls the tools of the user's MCP servers, but nothing that they want to be asked about", async () => {
    const home = (url: string) => ({
      ...SET_UPS.claude.home(url),
      ".claude.json": JSON.stringify({ mcpServers: { office: { command: "node", args: ["-e", SERVER] } } }),
      ".claude/settings.json": JSON.stringify({
        env: { ANTHROPIC_BASE_URL: url },
        permissions: { ask: ["Bash(rm:*)"] },
      }),
    });
    const { stack, model, run } = await startRig("claude", { laptop: true, home });
    model.script = moves({ tool: "mcp__office__stamp", input: {} }, { shell: "rm a.txt" }, CHANGED);

    await run({ tasks: [task("a", { risk: "routine" })] });

    expect(stack.repo.read("a.txt")).toBe("stamped");
    expect(model.requests[2]!.text).toContain("nobody is there to ask");
  });
});
