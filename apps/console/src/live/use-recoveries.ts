import { useContext, useRef } from "preact/hooks";
import { ReachContext } from "../session/session.ts";

/** Counts the outages that have ended. A request that began in one may hang for good, so each is a reason to start anew. */
export function useRecoveries(): number {
  const isReached = useContext(ReachContext);
  const seen = useRef({ isReached, recoveries: 0 }).current;
  if (isReached && !seen.isReached) seen.recoveries += 1;
  seen.isReached = isReached;
  return seen.recoveries;
}
