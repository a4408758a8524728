import type { Failure, PollAssignment } from "@laneway/domain";
import { statusesThatCount, type CiStatus, type Forge, type PullStatus } from "@laneway/forge";
import { listed, type LaneContext } from "@laneway/lane";
import { ciFailure } from "../forge/forge-ci.ts";
import type { FollowedPull } from "./findings.ts";

interface Question {
  pull: FollowedPull;
  status: PullStatus;
  /** The statuses that the target's protection asks for. */
  required: readonly string[];
  /** It is about to go back to its builder. */
  isContested: boolean;
  /** Since the lane was told of it. */
  ageMs: number;
}

interface Readiness {
  obstacle: string | null;
  refusal?: { id: string; failure: Failure };
  isMerging?: boolean;
}

/** Gitea ends a job's name with the event that it ran for, which for a branch is another than for its pull request. */
const EVENT = / \((push|pull_request)\)$/;

/** What CI says of the pull request's head. Where the plan asks for that, one with nothing against it is merged. */
export async function judgeReadiness(
  lane: LaneContext<PollAssignment>,
  forge: Forge,
  question: Question,
): Promise<Readiness> {
  const { pull, required } = question;
  const statuses = statusesThatCount(await forge.statuses(pull.knownHead), required);
  const red = statuses.filter(({ state }) => state === "red");
  if (red.length > 0) return judgeRed(forge, pull, red);

  const undecided = statuses.filter(({ state }) => state === "undecided");
  if (undecided.length > 0) return { obstacle: `CI has to be run again: ${namesOf(undecided)}.` };
  if (statuses.some(({ state }) => state === "pending")) return { obstacle: "CI is still running." };
  return question.isContested || !pull.followed.mayMerge ? { obstacle: null } : merge(lane, forge, question);
}

/** Blame needs evidence. A job that fails without the change too is not for its builder to mend. */
async function judgeRed(
  forge: Forge,
  { knownHead, followed }: FollowedPull,
  red: readonly CiStatus[],
): Promise<Readiness> {
  const id = `ci:${knownHead}`;
  if (followed.heard.includes(id))
    return {
      obstacle: `CI is red, and the builder has found nothing to change: ${namesOf(red)}. Run it again, or say what to do.`,
    };

  const redOnBase = (await forge.statuses(followed.base)).filter(({ state }) => state === "red");
  const own = red.filter(
    ({ name }) => !redOnBase.some((other) => other.name.replace(EVENT, "") === name.replace(EVENT, "")),
  );
  if (own.length > 0) return { obstacle: null, refusal: { id, failure: await ciFailure(forge, own) } };
  return {
    obstacle: `CI is red, as it is without this change: ${namesOf(red)}. Mend ${followed.into}, and update the branch.`,
  };
}

async function merge(
  { assignment }: LaneContext<PollAssignment>,
  forge: Forge,
  { pull, status, ageMs }: Question,
): Promise<Readiness> {
  const { target, everyMs } = assignment;
  // CI takes a moment to announce itself, and until then a head looks as if it had none.
  if (pull.followed.pushedAgoMs + ageMs < everyMs) return { obstacle: null };
  if (status.base !== target) return { obstacle: `A person has changed its base to ${status.base}.` };
  if ((await forge.defaultBranch()) === target)
    return { obstacle: `${target} has become the default branch, into which only a person merges.` };
  const refusal = await forge.pulls.merge(pull.number, pull.knownHead);
  return refusal === null
    ? { obstacle: null, isMerging: true }
    : { obstacle: `The forge says: ${refusal.slice(0, 300)}` };
}

function namesOf(statuses: readonly CiStatus[]): string {
  return listed(
    statuses.map(({ name }) => name),
    5,
  );
}
