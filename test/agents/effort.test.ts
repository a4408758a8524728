import { expect, test } from "vitest";
import { task } from "../kit/index.ts";
import { AGENTS_UNDER_TEST, CHANGED, moves, startRig } from "./rig.ts";

const CASES = [
  ["claude", "claude-opus-4-7", "xhigh", { output_config: { effort: "xhigh" } }],
  ["codex", "gpt-5.5", "low", { reasoning: { effort: "low" } }],
  ["gemini", "gemini-2.5-pro", "low", { generationConfig: { thinkingConfig: { thinkingBudget: 1024 } } }],
  ["gemini", "gemini-3.5-flash", "medium", { generationConfig: { thinkingConfig: { thinkingLevel: "MEDIUM" } } }],
  // That model's levels end at high.
  ["opencode", "mock/thinker", "max", { reasoning_effort: "high" }],
] as const;

test.for(CASES.filter(([name]) => AGENTS_UNDER_TEST.includes(name)))(
  "%s asks %s for the effort %s",
  async ([name, modelName, effort, sent]) => {
    const { model, agent, run } = await startRig(name);
    model.script = moves({ shell: "echo hello > a.txt" }, CHANGED);

    const agents = { build: { ...agent, model: modelName, effort } };
    const outcome = await run({ agents, tasks: [task("a", { risk: "routine" })] });

    expect(outcome.state).toBe("done");
    expect(JSON.parse(model.requests[0]!.text)).toMatchObject(sent);
  },
);
