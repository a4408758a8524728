import { isLocalRepo, repoIdentity, type PlanSettings } from "@laneway/domain";

/** GitHub advises at most six pushes a minute to one repository. Checkpoints get half of those. */
const GITHUB_PUSH_EVERY_MS = 20_000;
/** More work than this is not put at risk to spare the remote. */
const LONGEST_PACED_MS = 10 * 60_000;

/** The time between two of a builder's checkpoints. It needs no word between workers, since they all know `parallel`. */
export function checkpointEveryMs(
  repo: string,
  { limits, parallel }: Pick<PlanSettings, "limits" | "parallel">,
): number {
  const isOnGitHub = !isLocalRepo(repo) && /^(ssh\.)?github\.com[:/]/.test(repoIdentity(repo));
  if (!isOnGitHub) return limits.checkpoint;
  return Math.max(limits.checkpoint, Math.min(parallel * GITHUB_PUSH_EVERY_MS, LONGEST_PACED_MS));
}
