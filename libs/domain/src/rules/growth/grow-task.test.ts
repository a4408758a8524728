import { expect, it } from "vitest";
import { commitNamed, Story } from "../../memory/story.ts";

const pay = { id: "pay", scope: ["pay"], risk: "critical" };
const advice = { id: "look", mode: "advise" };

it("refuses to split a change into nothing but advice", () => {
  const story = new Story({ limits: { attempts: 1 }, tasks: [pay] });
  story.finish("build pay", { code: "split", tasks: [advice], summary: null });
  expect(story.task("pay").status).toMatchObject({ state: "needs_human", reason: { code: "growth.refused" } });
});

it("refuses the same of the plan agent", () => {
  const agent = { command: ["agent"] };
  const story = new Story({ agents: { build: agent, plan: agent }, limits: { attempts: 1 }, tasks: [pay] });
  story.fail("build pay", "agent.failed");
  story.finish("plan pay", { code: "planned", tasks: [advice], summary: null });
  expect(story.task("pay").status).toMatchObject({ state: "needs_human", reason: { code: "agent.failed" } });
});

it("allows advice beside a change, which is as critical as the whole was", () => {
  const story = new Story({ tasks: [pay] });
  story.finish("build pay", { code: "split", tasks: [advice, { id: "do", risk: "routine" }], summary: null });
  expect(story.lanes).toEqual(["advise look", "build do"]);
  story.build("do");
  story.accept("do");
  expect(story.task("do").status).toMatchObject({ reason: { code: "approval.required" } });
});

it("lets a builder wait for a task that it finds it needs, and keeps its work", () => {
  const story = new Story({ tasks: [pay, { id: "tax", scope: ["tax"] }] });
  const saved = { commit: commitNamed("half"), base: commitNamed("start"), conflicts: [] };
  story.finish("build pay", { code: "needs_dependency", dependencies: ["tax"] }, saved);
  story.build("tax");
  story.accept("tax");
  story.land();
  expect(story.claim("build pay")).toMatchObject({
    change: { work: saved.commit },
    mergeOnto: commitNamed("landed tax"),
  });
});
