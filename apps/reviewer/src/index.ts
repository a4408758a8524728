import { startWorker, type WorkerKind, type WorkerOptions } from "@laneway/lane";
import type { Service } from "@laneway/runtime";
import { land } from "./landing/land.ts";
import { prepare } from "./landing/prepare.ts";
import { stack } from "./landing/stack.ts";
import { verify } from "./landing/verify.ts";
import { review } from "./review/review.ts";
import { finalReview } from "./review/final-review.ts";
import { panelReview } from "./review/panel-review.ts";
import { pick } from "./review/pick.ts";
import { publish } from "./forge/publish.ts";
import { watch } from "./forge/watch.ts";
import { deliver } from "./pull-requests/deliver.ts";
import { poll } from "./pull-requests/poll.ts";

const REVIEWER: WorkerKind = {
  service: "reviewer",
  port: 7473,
  stations: [
    {
      station: "review",
      capacity: (slots) => slots,
      handlers: { review, panel_review: panelReview, pick, final_review: finalReview },
    },
    // These bound the candidates that are checked at once. Tasks that find no slot share the next candidate.
    {
      station: "land",
      capacity: (slots) => Math.ceil(slots / 2),
      handlers: { prepare, land, stack, verify, publish, watch, deliver, poll },
    },
  ],
};

export function startReviewer(options: WorkerOptions): Promise<Service> {
  return startWorker(REVIEWER, options);
}

export { tryOut, type TriedStep } from "./checks/try-out.ts";
