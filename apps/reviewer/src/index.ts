import { startWorker, type WorkerKind, type WorkerOptions } from "@laneway/lane";
import type { Service } from "@laneway/runtime";
import { land } from "./landing/land.ts";
import { prepare } from "./landing/prepare.ts";
import { review } from "./review/review.ts";
import { finalReview } from "./review/final-review.ts";
import { publish } from "./forge/publish.ts";

const REVIEWER: WorkerKind = {
  service: "reviewer",
  port: 7473,
  stations: [
    { station: "review", capacity: (slots) => slots, handlers: { review, final_review: finalReview } },
    // A run lands through one lane at a time, so these bound the runs that land at once, not the tasks.
    { station: "land", capacity: (slots) => Math.ceil(slots / 2), handlers: { prepare, land, publish } },
  ],
};

export function startReviewer(options: WorkerOptions): Promise<Service> {
  return startWorker(REVIEWER, options);
}

export { tryOut, type TriedStep } from "./checks/try-out.ts";
