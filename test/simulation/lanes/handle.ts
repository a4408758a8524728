import type { Assignment, Success } from "@laneway/domain";
import { build } from "./build.ts";
import { land, prepare } from "./gate.ts";
import type { Job, Steps } from "./job.ts";
import { review } from "./review.ts";

export function handle(job: Job, assignment: Assignment): Steps<Success> {
  switch (assignment.kind) {
    case "prepare":
      return prepare(job, assignment);
    case "build":
      return build(job, assignment);
    case "review":
      return review(job, assignment);
    case "land":
      return land(job, assignment);
  }
}
