import { Refusal } from "@laneway/domain";
import type { Logger } from "./logger.ts";

const REPEAT_AFTER_MS = 60_000;

/** For a duty that is tried again and again: an outage is a warning once a minute, and anything else is a bug. */
export function troubleReporter(logger: Logger, duty: string): (error: unknown) => void {
  let warnedAt = -Infinity;
  return (error) => {
    if (!(error instanceof Refusal)) return logger.error({ duty, err: error }, "unexpected error");
    if (performance.now() - warnedAt < REPEAT_AFTER_MS) return;
    warnedAt = performance.now();
    logger.warn({ duty, code: error.code, action: error.action }, error.message);
  };
}
