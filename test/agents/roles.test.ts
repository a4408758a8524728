import { expect, test } from "vitest";
import { task } from "../kit/index.ts";
import { ACCEPT, AGENTS_UNDER_TEST, CHANGED, isReview, moves, startRig } from "./rig.ts";

test.each(AGENTS_UNDER_TEST)("%s takes a goal through planning, advice and the final review", async (name) => {
  const { stack, model, run } = await startRig(name);
  const tasks = [
    { id: "ask", mode: "advise", prompt: "Which greeting?" },
    task("a", { depends_on: ["ask"], risk: "routine" }),
  ];
  const isFinalReview = (text: string) => text.includes("Judge the whole change against the goal");
  model.script = (request) => {
    const { text } = request;
    if (text.includes("You are planning work")) return { result: { tasks } };
    if (isFinalReview(text) || isReview(request)) return ACCEPT;
    if (!text.includes("Do a.")) return { result: { summary: "Say howdy." } };
    return moves({ shell: `echo ${text.includes("Say howdy.") ? "howdy" : "hello"} > a.txt` }, CHANGED)(request);
  };

  const outcome = await run({ goal: "Greet people.", tasks: undefined });

  expect(outcome).toMatchObject({ state: "done", task: { ask: { outcome: "answered" }, a: { outcome: "landed" } } });
  expect(stack.repo.read("a.txt")).toBe("howdy");
  expect(model.requests.at(-1)!.text).toSatisfy(isFinalReview);
});
