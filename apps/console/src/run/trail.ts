import type { RunReport } from "@laneway/client";
import { linkTo, runLink } from "../place.ts";

export const ALL_RUNS = { label: "Runs", href: linkTo([]) };

/** The way back from a page under a run. */
export function trailThrough(run: RunReport): (typeof ALL_RUNS)[] {
  return [ALL_RUNS, { label: run.title ?? run.id, href: runLink(run.id) }];
}
