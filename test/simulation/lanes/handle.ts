import type { Assignment, Success } from "@laneway/domain";
import { adopt, build } from "./build.ts";
import { publish, triage } from "./forge.ts";
import { land, prepare, stack, verify } from "./gate.ts";
import { advise, curate, finalReview, plan } from "./growth.ts";
import type { Job, Steps } from "./job.ts";
import { deliver, poll } from "./pull-requests.ts";
import { panelReview, pick, review } from "./review.ts";

export function handle(job: Job, assignment: Assignment): Steps<Success> {
  switch (assignment.kind) {
    case "prepare":
      return prepare(job, assignment);
    case "build":
      return build(job, assignment);
    case "adopt":
      return adopt(job, assignment);
    case "review":
      return review(job, assignment);
    case "panel_review":
      return panelReview(job, assignment);
    case "pick":
      return pick(job, assignment);
    case "plan":
      return plan(job, assignment);
    case "advise":
      return advise(job);
    case "final_review":
      return finalReview(job, assignment);
    case "curate":
      return curate(job);
    case "triage":
      return triage(job);
    case "publish":
      return publish(job, assignment);
    case "land":
      return land(job, assignment);
    case "stack":
      return stack(job, assignment);
    case "verify":
      return verify(job, assignment);
    case "deliver":
      return deliver(job, assignment);
    case "poll":
      return poll(job, assignment);
    case "watch":
      throw new Error("A watch reaches beyond one run, which is all that is simulated");
  }
}
