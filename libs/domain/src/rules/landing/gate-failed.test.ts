import { expect, it } from "vitest";
import { cancelRun, pauseRun } from "../../decisions/steering/steer-run.ts";
import { Story } from "../../memory/story.ts";

const PARKED = { state: "needs_human", reason: { code: "target.checked_out", remedy: { type: "resume" } } };

function waitingToLand() {
  const story = new Story({ tasks: ["a", "b"].map((id) => ({ id, scope: [id] })) });
  story.build("a");
  story.accept("a");
  return story;
}

it("does not keep a run that needs a person waiting for a checked-out target", () => {
  const story = waitingToLand();
  story.fail("build b", "agent.auth");
  story.fail("land", "target.checked_out");
  expect(story.run.status).toMatchObject(PARKED);
});

it.for([cancelRun, pauseRun])("names the checkout to whoever stops a run whose push is in doubt", (stop) => {
  const story = waitingToLand();
  story.recordLanding();
  story.fail("land", "lease.expired");
  story.decide(stop);
  story.fail("land", "target.checked_out");
  expect(story.run.status).toMatchObject(PARKED);
});
