import { expect, test } from "vitest";
import { amendPlan } from "../../decisions/steering/amend-plan.ts";
import { retryTask } from "../../decisions/steering/steer-task.ts";
import { tellTask } from "../../decisions/steering/tell-task.ts";
import { Story } from "../../memory/story.ts";

const PANEL = { build: "claude", review: ["codex", { use: "claude", focus: "security" }] };
const ACCEPTED = { code: "accepted", summary: null };

function sitting(fields = {}) {
  const story = new Story({ agents: PANEL, tasks: [{ id: "a" }], ...fields });
  story.build("a");
  expect(story.claim("review a")).toMatchObject({ isChecksOnly: true });
  story.finish("review a", { code: "passed" });
  return story;
}

test("asks all at once, each with its own focus, and lands only when all have accepted", () => {
  const story = sitting();
  expect([story.claim("seat 1 a"), story.claim("seat 2 a")]).toMatchObject([
    { agent: { use: "codex" }, focus: null },
    { agent: { use: "claude" }, focus: "security" },
  ]);
  story.finish("seat 2 a", ACCEPTED);
  expect(story.lanes).toEqual(["seat 1 a"]);
  story.finish("seat 1 a", ACCEPTED);
  expect(story.lanes).toEqual(["land"]);
});

test("the builder gets every reviewer's findings together, for one round", () => {
  const story = sitting({ limits: { refine_rounds: 1 } });
  story.fail("seat 2 a", "review.rejected", { findings: [{ message: "Escape it." }] });
  expect(story.lanes).toEqual(["seat 1 a"]);
  story.fail("seat 1 a", "review.rejected", { findings: [{ message: "Name it." }] });

  const findings = [
    { message: "Name it.", reviewer: "codex" },
    { message: "Escape it.", reviewer: "claude, on security" },
  ];
  expect(story.claim("build a")).toMatchObject({ round: 2, feedback: [{ findings }] });
});

test("only the reviewer that has failed is asked again, and its silence parks the task", () => {
  const story = sitting({ limits: { attempts: 2 } });
  story.fail("seat 1 a", "review.no_verdict");
  story.finish("seat 2 a", ACCEPTED);
  expect(story.lanes).toEqual(["seat 1 a"]);
  story.fail("seat 1 a", "review.no_verdict");
  expect(story.task("a").status).toMatchObject({ state: "needs_human", reason: { code: "review.no_verdict" } });

  story.decide((draft) => retryTask(draft, "a", {}));
  story.admitAndPrepare("start");
  story.finish("review a", { code: "passed" });
  expect(story.lanes).toEqual(["seat 1 a", "seat 2 a"]);
});

test("a note ends the sitting, and the builder starts once every reviewer has stopped", () => {
  const story = sitting();
  story.claim("seat 1 a");
  story.decide((draft) => tellTask(draft, "a", { text: "Use euros." }));
  expect(story.lanes).toEqual(["seat 1 a"]);
  story.finish("seat 1 a", ACCEPTED);
  expect(story.lanes).toEqual(["build a"]);
});

test("an amendment that names other reviewers has those judge the work", () => {
  const story = sitting();
  story.finish("seat 1 a", ACCEPTED);
  const agents = { build: { use: "claude" }, review: { use: "gemini" } };
  story.decide((draft) => amendPlan(draft, { ...story.run.settings, agents, tasks: [] }));
  expect(story.claim("review a")).toMatchObject({ agent: { use: "gemini" }, isChecksOnly: false });
});

test("a routine task troubles no panel", () => {
  const story = new Story({ agents: PANEL, tasks: [{ id: "a", risk: "routine" }] });
  story.build("a");
  expect(story.claim("review a")).toMatchObject({ isChecksOnly: false });
  story.accept("a");
  expect(story.lanes).toEqual(["land"]);
});
