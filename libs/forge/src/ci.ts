import { setTimeout as sleep } from "node:timers/promises";
import { isCommitId } from "@laneway/domain";
import { ForgeError, type CiStatus, type Forge } from "./forge.ts";

export type CiVerdict = { state: "green" } | { state: "red"; failed: CiStatus[] } | { state: "unknown"; why: string };

export interface CiWait {
  commit: string;
  /** The branch whose protection says which statuses are required. */
  base: string;
  timeoutMs: number;
  signal: AbortSignal;
}

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

function matches(pattern: string, name: string): boolean {
  const parts = pattern.split(/\*+/).map((part) => part.replaceAll(/[^\w\s]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`).test(name);
}

/**
 * With nothing required, every status counts. Forges let a skipped job through, but one must really have passed: jobs
 * that run only for pull requests are all skipped on a candidate.
 */
export function judgeCi(statuses: readonly CiStatus[], required: readonly string[]): CiVerdict {
  const counted = statuses.filter(({ name }) => required.length === 0 || required.some((each) => matches(each, name)));
  const failed = counted.filter(({ state }) => state === "red");
  if (failed.length > 0) return { state: "red", failed };
  const awaited = [
    ...required.filter((each) => !counted.some(({ name }) => matches(each, name))).map((each) => `${each} is missing`),
    ...counted.filter(({ state }) => state === "pending").map(({ name }) => `${name} is pending`),
  ];
  if (awaited.length > 0) return { state: "unknown", why: awaited.join(", ") };
  if (counted.some(({ state }) => state === "green")) return { state: "green" };
  return { state: "unknown", why: counted.length > 0 ? "every job was skipped" : "no status has been reported" };
}

/** Green must be read twice in a row, since one job may end just before the next is announced. */
export async function awaitCi(
  forge: Pick<Forge, "statuses" | "requiredStatuses">,
  { commit, base, timeoutMs, signal }: CiWait,
): Promise<CiVerdict> {
  const deadline = Date.now() + timeoutMs;
  let required: string[] | undefined;
  const look = async (): Promise<CiVerdict> => {
    try {
      required ??= isCommitId(base) ? [] : await forge.requiredStatuses(base);
      return judgeCi(await forge.statuses(commit), required);
    } catch (error) {
      if (error instanceof ForgeError && error.isPassing) return { state: "unknown", why: error.message };
      throw error;
    }
  };

  let wasGreen = false;
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 1.5, LONGEST_PAUSE_MS)) {
    const verdict = await look();
    if (verdict.state === "green" ? wasGreen : verdict.state === "red" || Date.now() >= deadline) return verdict;
    wasGreen = verdict.state === "green";
    await sleep(pauseMs, undefined, { signal });
  }
}
