import {
  forgeCheck,
  formatDuration,
  LaneFailure,
  type Failure,
  type LandAssignment,
  type VerifyAssignment,
} from "@laneway/domain";
import { awaitCi, describeRedJobs, type CiStatus, type Forge } from "@laneway/forge";
import { announce, listed, note, type LaneContext } from "@laneway/lane";
import { messageOf } from "@laneway/runtime";
import { branchRef, deleteRefs, listRefs, pushLaneRef } from "@laneway/workspace";
import { withForge } from "./with-forge.ts";

/** CI starts for branches, and not for lane refs. */
export const CI_BRANCHES = branchRef("laneway-ci/");

/** Shows the commit to the forge's CI, if the plan asks for that. Null when it is green. No verdict ends the lane. */
export async function forgeCiFailure(
  lane: LaneContext<LandAssignment | VerifyAssignment>,
  commit: string,
): Promise<Failure | null> {
  const { assignment, mirror, lease } = lane;
  const check = forgeCheck(assignment.settings);
  if (!check) return null;

  const askCi = async (forge: Forge): Promise<Failure | null> => {
    const ref = `${CI_BRANCHES}${assignment.lane}-${commit.slice(0, 12)}`;
    await pushLaneRef(mirror, ref, commit);
    announce(lane, "step", "check", `waiting for the forge's CI on ${ref}`);
    const question = { commit, base: assignment.base, timeoutMs: check.timeout, signal: lease.signal };
    const verdict = await lane.whileIdle(() => awaitCi(forge, question));

    if (verdict.state === "green") return null;
    if (verdict.state === "red") return ciFailure(forge, verdict.failed);
    const message = `The forge's CI gave no verdict on ${commit} within ${formatDuration(check.timeout)}: ${verdict.why}.`;
    throw new LaneFailure({ code: "forge.no_verdict", message });
  };
  return withForge(lane, askCi, check.timeout).finally(() =>
    deleteCiBranches(lane).catch((error: unknown) => note(lane, `a branch is left over: ${messageOf(error)}`)),
  );
}

export async function ciFailure(forge: Forge, failed: readonly CiStatus[]): Promise<Failure> {
  return {
    code: "check.failed",
    message: `The forge's CI failed on the change: ${listed(failed.map(({ name }) => name))}.`,
    output: await describeRedJobs(forge, failed),
  };
}

/** This lane's own, and any that a dead one has left. A later lane's stay, since this one may be the dead one. */
async function deleteCiBranches({ mirror, assignment }: LaneContext): Promise<void> {
  const prefix = `${CI_BRANCHES}${assignment.run}-`;
  const own = Number(assignment.lane.slice(assignment.run.length + 1));
  const oldestLive = assignment.kind === "verify" ? assignment.oldestVerifier : own;
  const refs = [...(await listRefs(mirror, [`${prefix}*`])).keys()].filter((ref) => {
    const number = Number.parseInt(ref.slice(prefix.length));
    return ref.startsWith(prefix) && (number === own || number < oldestLive);
  });
  if (refs.length > 0) await deleteRefs(mirror, refs);
}
