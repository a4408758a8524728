import { expect, it } from "vitest";
import { Story } from "../memory/story.ts";
import { planSchema } from "../plan/schema.ts";
import { claimLane } from "./claim-lane.ts";
import { amendPlan } from "./steering/amend-plan.ts";

const a = { id: "a", scope: ["a"] };

it("keeps a lane from a worker that would ignore one of its settings", () => {
  const story = new Story({ fix: ["format"], tasks: [a] });
  expect(story.claim("build a", [])).toBeNull();
  story.build("a");
  // Only builders run `fix`.
  expect(story.claim("review a", [])).not.toBeNull();
});

it("does so too for a setting that an amendment adds while the lane waits", () => {
  const story = new Story({ tasks: [a] });
  const amended = { ...story.run.settings, fix: planSchema.shape.fix.parse(["format"]), tasks: [] };
  story.decide((draft) => amendPlan(draft, amended));
  expect(story.claim("build a", [])).toBeNull();
  expect(story.claim("build a", ["fix"])).not.toBeNull();
});

it("reads no task to assign a publish lane, however many the run has", () => {
  const story = new Story({ pull_request: true, tasks: [a, { id: "b", depends_on: ["a"] }] });
  story.build("a");
  story.accept("a");
  story.land();

  const { id } = story.lane("publish");
  const claim = { lane: id, worker: "worker", capabilities: [], tokenHash: id, leaseMs: 1 };
  const loaded = story.decide(function* (draft) {
    yield* claimLane(draft, claim);
    return draft.tasks.where(() => true);
  });
  expect(loaded).toEqual([]);
  expect(story.claim("publish")).toMatchObject({ pullRequestStage: "unfinished" });
});
