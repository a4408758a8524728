import { expect, it } from "vitest";
import { cancelRun } from "../../decisions/steering/steer-run.ts";
import { skipTask } from "../../decisions/steering/steer-task.ts";
import { Story } from "../../memory/story.ts";

const a = { id: "a", scope: ["a"] };

function pastThePointOfNoReturn() {
  const story = new Story({ tasks: [a] });
  story.build("a");
  story.accept("a");
  return { story, stack: story.recordLanding() };
}

it("has the next lander make the very push that a dead one may have made", () => {
  const { story, stack } = pastThePointOfNoReturn();
  story.fail("land", "lease.expired");
  // A refusal of this push says nothing of the dead lander's, which may still be on its way.
  story.fail("land", "target.refused");
  expect(story.claim("land")).toMatchObject({ candidate: stack });
});

it("stacks anew once the target has moved without the candidate", () => {
  const { story } = pastThePointOfNoReturn();
  story.fail("land", "target.moved");
  expect(story.claim("land")).toMatchObject({ candidate: null, batch: [{ id: "a" }] });
});

it("makes a cancel and a skip wait for the answer to the push", () => {
  const { story } = pastThePointOfNoReturn();
  story.decide((draft) => skipTask(draft, "a", {}));
  story.decide(cancelRun);
  expect(story.lane("land").stopRequested).toBe(false);
  story.land();
  expect([story.run.status, story.task("a").status]).toMatchObject([{ state: "cancelled" }, { outcome: "landed" }]);
});

it("refuses to record a task that was skipped while it was being checked", () => {
  const story = new Story({ tasks: [a] });
  story.build("a");
  story.accept("a");
  const order = story.claim("land");
  story.decide((draft) => skipTask(draft, "a", {}));
  expect(() => story.recordLanding(order)).toThrow("refused");
});
