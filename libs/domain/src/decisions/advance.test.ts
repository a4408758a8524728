import { expect, it } from "vitest";
import { commitNamed, Story } from "../memory/story.ts";

const [a, b] = ["a", "b"].map((id) => ({ id, scope: [id] }));

it("takes a task through its lanes, and starts its dependent on the head that holds it", () => {
  const story = new Story({ tasks: [a, { ...b, depends_on: ["a"] }] });
  expect(story.lanes).toEqual(["build a"]);
  story.build("a");
  expect(story.lanes).toEqual(["review a"]);
  story.accept("a");
  expect(story.lanes).toEqual(["land"]);
  story.land();

  expect(story.task("a").status).toMatchObject({ outcome: "landed", commit: commitNamed("landed a") });
  expect(story.claim("build b")).toMatchObject({ change: { base: commitNamed("landed a") } });
  expect(story.memory.verdicts).toMatchObject([{ judge: "agent", result: "accepted", commit: commitNamed("a") }]);
  expect([...story.memory.candidates.values()]).toMatchObject([{ status: { state: "landed" } }]);
});

it("lands tasks in the order of their acceptance", () => {
  const story = new Story({ tasks: [a, b] });
  for (const id of ["b", "a"]) {
    story.build(id);
    story.accept(id);
  }
  expect(story.claim("land")).toMatchObject({ batch: [{ id: "b" }, { id: "a" }] });
});

it("parks the run only once the tasks that can go on have ended", () => {
  const story = new Story({ tasks: [a, b] });
  story.fail("build a", "agent.blocked");
  expect(story.run.status.state).toBe("active");
  story.build("b");
  story.accept("b");
  story.land();
  expect(story.run.status).toMatchObject({ state: "needs_human", reason: { code: "tasks.parked" } });
});
