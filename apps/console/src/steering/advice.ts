import { actionForFailure } from "@laneway/api";
import type { Reason } from "@laneway/client";
import { isFailureCode } from "@laneway/domain";
import { namesCommand } from "../ui/loaded.tsx";

/** For the reasons whose `action` is a command, and whose button does not say it all. */
const ADVICE: Record<string, string> = {
  "breaker.open": "Mend the cause, and resume. The tasks that it has parked start afresh.",
  "pull_request.closed": "A retry opens a new one.",
  "review.disputed": "Your note goes to both, and takes precedence.",
  "worker.low_disk": "Free some disk space there.",
  "worker.low_memory": "Free some memory there.",
  "worker.unavailable": "If this lasts, start a worker for the run's pool, or give one more slots.",
};

/** What to do about a reason, in words. The gateway's own are for the command line, where the console has buttons. */
export function adviceOn({ code, action, remedy }: Reason): string | null {
  if (remedy?.type === "see_pull_request") return null;
  if (!namesCommand(action)) return action;
  if (remedy?.type === "raise_budget")
    return "The run goes on by itself when the budget renews, or an admin raises it.";
  const advice = ADVICE[code] ?? (isFailureCode(code) ? actionForFailure(code) : null);
  return advice !== null && !namesCommand(advice) ? advice : null;
}
