import { expect, test } from "vitest";
import { commitNamed, Story } from "../memory/story.ts";
import { asksReviewAgent } from "../protocol/review-assignments.ts";

const FLAKE = { run: "npm test", how: "exited with status 1", output: "not ok 7 - timer" };
const WEAKENING = { type: "weakened", files: ["test/a"], edits: "", message: "", output: "", isHidden: false };
const ROUTINE = { agents: { build: "claude" }, tasks: [{ id: "a", risk: "routine" }] };

test("a routine task whose check has flaked is reviewed again, by an agent that is shown the flake", () => {
  const story = new Story(ROUTINE);
  story.build("a");
  expect(story.lane("review a").agent).toBeNull();

  story.finish("review a", { code: "doubted", flakes: [FLAKE], tasks: [] });
  expect(story.lane("review a")).toMatchObject({ agent: "claude", round: 1 });
  expect(story.claim("review a", [])).toBeNull();
  expect(story.claim("review a")).toMatchObject({ doubts: [FLAKE] });
});

test("a doubt outlives a lost reviewer and a new round", () => {
  const story = new Story(ROUTINE);
  story.build("a");
  story.finish("review a", { code: "doubted", flakes: [FLAKE], tasks: [] });
  story.fail("review a", "lease.expired");
  expect(story.claim("review a")).toMatchObject({ doubts: [FLAKE] });

  story.fail("review a", "review.rejected");
  story.build("a", "mended");
  expect(story.claim("review a")).toMatchObject({ doubts: [FLAKE], round: 2 });
});

test("a routine task that a review agent has refused goes back to it, whatever the next round holds", () => {
  const story = new Story(ROUTINE);
  story.build("a");
  story.finish("review a", { code: "doubted", flakes: [], concerns: [WEAKENING], tasks: [] });
  story.fail("review a", "review.rejected");
  story.build("a", "with the test put back");
  story.fail("review a", "check.failed");
  story.build("a", "with its answer written into the code");

  expect(story.lane("review a").agent).toBe("claude");
  expect(asksReviewAgent(story.claim("review a"))).toBe(true);
});

test("a flake at the landing takes the tasks in that tree back to review, and spends no round", () => {
  const story = new Story({ ...ROUTINE, limits: { refine_rounds: 0 } });
  story.build("a");
  story.accept("a");
  story.finish("land", { code: "doubted", flakes: [FLAKE], tasks: [{ task: "a", work: commitNamed("a") }] });
  expect(story.lanes).toEqual(["review a"]);
  expect(story.claim("review a")).toMatchObject({ doubts: [FLAKE], round: 1 });

  story.accept("a");
  story.land();
  expect(story.run.status.state).toBe("done");
});

test("has the agent work beside the checks once these have mostly passed, or when the plan says so", () => {
  const tasks = ["a", "b", "c", "d", "e", "f"].map((id) => ({ id, scope: [id] }));
  const besideChecks = (gate) => {
    const story = new Story({ parallel: 6, gate, checks: ["test"], tasks });
    return tasks.map(({ id }) => {
      story.build(id);
      const { isBesideChecks } = story.claim(`review ${id}`);
      if (id === "d") story.fail(`review ${id}`, "check.failed");
      else story.accept(id);
      return isBesideChecks;
    });
  };
  expect(besideChecks(undefined)).toEqual([false, false, false, true, false, false]);
  expect(besideChecks({ review: "beside_checks" })).not.toContain(false);
  expect(besideChecks({ review: "after_checks" })).not.toContain(true);
});
