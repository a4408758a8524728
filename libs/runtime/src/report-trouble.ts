import { Refusal } from "@laneway/domain";
import type { Logger } from "./logger.ts";

const REPEAT_AFTER_MS = 60_000;

/**
 * For a duty that is tried again and again: an outage is a warning once a minute, and anything else is a bug.
 * An outage within the first `patienceMs` is not worth a warning.
 */
export function troubleReporter(logger: Logger, duty: string, patienceMs = 0): (error: unknown) => void {
  let quietUntil = performance.now() + patienceMs;
  return (error) => {
    if (!(error instanceof Refusal)) return logger.error({ duty, err: error }, "unexpected error");
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + REPEAT_AFTER_MS;
    logger.warn({ duty, code: error.code, action: error.action }, error.message);
  };
}
