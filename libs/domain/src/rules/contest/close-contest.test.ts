import { expect, test } from "vitest";
import { takeTask } from "../../decisions/steering/take-task.ts";
import { tellTask } from "../../decisions/steering/tell-task.ts";
import { commitNamed, Story } from "../../memory/story.ts";

const bestOfThree = (fields = {}, task = {}) =>
  new Story({ checks: ["test"], tasks: [{ id: "a", best_of: 3, ...task }], ...fields });

/** `outcomes` say how the checks end for each entrant. */
function compete(story: Story, ...outcomes: ("green" | "red")[]) {
  for (const [index, outcome] of outcomes.entries()) {
    const entrant = `a/${index + 1}`;
    story.build(entrant);
    if (outcome === "green") story.finish(`review ${entrant}`, { code: "passed" });
    else story.fail(`review ${entrant}`, "check.failed");
  }
}

test("the checks filter, the review agent picks, and its pick is reviewed like any other work", () => {
  const story = bestOfThree();
  expect(story.lanes).toEqual(["build a/1", "build a/2", "build a/3"]);
  compete(story, "green", "red", "green");

  const choices = ["a/1", "a/3"].map((name) => ({ change: { work: commitNamed(name) } }));
  expect(story.claim("pick a")).toMatchObject({ choices });
  story.finish("pick a", { code: "picked", choice: 2, summary: null });
  expect(story.claim("review a")).toMatchObject({ change: { work: commitNamed("a/3") }, isChecksOnly: false });
  expect(story.memory.events.find(({ type }) => type === "task.picked")?.message).toContain(commitNamed("a/1"));
});

test("when none passes, one goes on, and with its feedback", () => {
  const story = bestOfThree();
  compete(story, "red", "red", "red");
  expect(story.lanes).toEqual(["build a"]);
  expect(story.claim("build a")).toMatchObject({ round: 2, feedback: [{ code: "check.failed" }] });
});

test("an entrant's question parks the task only if no other gets anywhere", () => {
  const story = bestOfThree();
  story.fail("build a/1", "agent.blocked");
  story.fail("build a/2", "agent.blocked");
  expect(story.task("a").status.state).toBe("building");
  story.fail("build a/3", "agent.blocked");
  expect(story.task("a").status).toMatchObject({ reason: { code: "agent.blocked" } });
});

test("a note reaches those that have passed already", () => {
  const story = bestOfThree();
  compete(story, "green", "green");
  story.decide((draft) => tellTask(draft, "a", { text: "Use euros." }));
  expect(story.lanes.toSorted()).toEqual(["build a/1", "build a/2", "build a/3"]);
});

test("a restart holds a new contest, and a person who takes over gets the work that has got the furthest", () => {
  const story = bestOfThree();
  story.decide((draft) => tellTask(draft, "a", { text: "Again.", restart: true }));
  expect(story.lanes).toEqual(["build a/4", "build a/5", "build a/6"]);
  story.build("a/5");
  story.decide((draft) => takeTask(draft, "a", "person"));
  expect(story.task("a")).toMatchObject({ attempt: "attempt:a:5", status: { reason: { code: "task.taken" } } });
});

test("with tests_first, all start from the one set of tests", () => {
  const story = bestOfThree({}, { tests_first: true });
  expect(story.claim("build a")).toMatchObject({ isWritingTests: true });
  story.build("a", "tests");
  story.finish("review a", { code: "passed" });
  const commit = commitNamed("tests");
  for (const label of ["build a/2", "build a/3", "build a/4"])
    expect(story.claim(label)).toMatchObject({
      isWritingTests: false,
      change: { work: commit },
      givenTests: { commit },
    });
});
