import { expect, it } from "vitest";
import { commitNamed, Story } from "../../memory/story.ts";

const a = { id: "a", scope: ["a"] };

it("tells the next builder why, and parks the task when that builder changes nothing", () => {
  const story = new Story({ tasks: [a] });
  story.build("a", "first");
  story.fail("review a", "check.failed", { message: "It failed:\ntook 3 s", output: "took 3 s" });
  const feedback = [{ code: "check.failed", round: 1, work: commitNamed("first"), output: "took 3 s" }];
  expect(story.claim("build a")).toMatchObject({ round: 2, feedback });

  story.build("a", "first");
  story.fail("review a", "check.failed", { message: "It failed:\ntook 4 s", output: "took 4 s" });
  const reason = { message: expect.stringContaining("changed nothing"), remedy: { type: "retry", task: "a" } };
  expect(story.task("a").status).toMatchObject({ state: "needs_human", resumeAt: "building", reason });
});

it("sends back work that could not even be saved, as a round of its own", () => {
  const story = new Story({ tasks: [a] });
  story.fail("build a", "change.secret");
  expect(story.claim("build a")).toMatchObject({ round: 2, feedback: [{ code: "change.secret", work: null }] });
});

it("does not say that nothing changed when the refused file is not in the commit", () => {
  const story = new Story({ tasks: [a] });
  const saved = { commit: commitNamed("the rest"), base: commitNamed("start"), conflicts: [] };
  for (const objection of ["too large", "not signed"])
    story.finish("build a", { code: "change.undeliverable", message: `Refused:\n${objection}` }, saved);
  expect(story.claim("build a")).toMatchObject({ round: 3 });
});

it("moves work that the landing refused onto the newest head", () => {
  const story = new Story({ tasks: [a] });
  story.build("a");
  story.accept("a");
  const sentBack = [{ task: "a", work: commitNamed("a"), failure: { code: "merge.conflict", message: "In a." } }];
  story.finish("land", { code: "landed", head: commitNamed("by a person"), landings: [], sentBack });
  const change = { base: commitNamed("start"), work: commitNamed("a") };
  expect(story.claim("build a")).toMatchObject({ change, mergeOnto: commitNamed("by a person") });
});
