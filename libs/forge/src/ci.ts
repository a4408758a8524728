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
const MOST_LOGS = 4;
const LOG_CHARS = 16_000;

function matches(pattern: string, name: string): boolean {
  const parts = pattern.split(/\*+/).map((part) => part.replaceAll(/[^\w\s]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`).test(name);
}

/** With nothing required, every status counts. */
export function statusesThatCount(statuses: readonly CiStatus[], required: readonly string[]): CiStatus[] {
  return statuses.filter(({ name }) => required.length === 0 || required.some((each) => matches(each, name)));
}

/**
 * Forges let a skipped job through, but one must really have passed: jobs
 * that run only for pull requests are all skipped on a candidate.
 */
export function judgeCi(statuses: readonly CiStatus[], required: readonly string[]): CiVerdict {
  const counted = statusesThatCount(statuses, required);
  const failed = counted.filter(({ state }) => state === "red");
  if (failed.length > 0) return { state: "red", failed };
  const awaited = [
    ...required.filter((each) => !counted.some(({ name }) => matches(each, name))).map((each) => `${each} is missing`),
    ...counted.filter(({ state }) => state === "pending").map(({ name }) => `${name} is pending`),
    ...counted.filter(({ state }) => state === "undecided").map(({ name }) => `${name} has to be run again`),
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

/** What a builder is shown of red jobs: each one's own words, and the end of its log where the forge has that. */
export async function describeRedJobs(forge: Pick<Forge, "jobLog">, failed: readonly CiStatus[]): Promise<string> {
  const withLogs = failed.filter(({ job }) => job !== undefined).slice(0, MOST_LOGS);
  const parts = failed.map(({ name, detail }) => `${name}: ${detail.slice(0, 1000)}`);
  for (const { name, job = "" } of withLogs) {
    const log = await forge.jobLog(job);
    if (log) parts.push(`\nThe log of ${name} ends:\n${log.slice(-Math.floor(LOG_CHARS / withLogs.length))}`);
  }
  return parts.join("\n");
}
