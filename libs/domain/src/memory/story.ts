import { admitRun } from "../decisions/admit-run.ts";
import { claimLane } from "../decisions/claim-lane.ts";
import { finishLane } from "../decisions/end-lane.ts";
import { recordCandidate } from "../decisions/record-candidate.ts";
import { sha256 } from "../digest.ts";
import { Draft } from "../draft/draft.ts";
import type { Rule } from "../draft/rule.ts";
import { later } from "../duration.ts";
import { known } from "../known.ts";
import type { LaneOrder } from "../lane-kinds/lane-kind.ts";
import { planSchema, type PlanInput } from "../plan/schema.ts";
import type { BatchEntry } from "../protocol/batch-entry.ts";
import { WORKER_CAPABILITIES } from "../protocol/capabilities.ts";
import type { SavedWork } from "../protocol/progress.ts";
import { attemptNumber } from "../records/attempt.ts";
import type { CandidateStack } from "../records/candidate.ts";
import type { Failure, FailureCode } from "../records/failure.ts";
import type { LaneResult } from "../records/lane-result.ts";
import type { Lane } from "../records/lane.ts";
import { attemptOfOwner, seatNumberOf } from "../records/owner.ts";
import type { Run } from "../records/run.ts";
import type { Task } from "../records/task.ts";
import { NO_USAGE } from "../records/usage.ts";
import { MemoryRun } from "./memory-run.ts";

const START = new Date("2030-01-01T00:00:00Z");
const LEASE_MS = 60_000;

/** A commit's id that can be told from others by its name. */
export function commitNamed(name: string): string {
  return sha256(name).slice(0, 40);
}

/** One run in memory, with a clock and with workers that do as they are told. The tests beside the rules use it. */
export class Story {
  readonly memory: MemoryRun;
  now = START;

  /** The run is admitted and its target prepared, so its first tasks have their lanes. */
  constructor(fields: Partial<PlanInput>) {
    const plan = planSchema.parse({ agents: { build: { command: ["agent"] } }, ...fields });
    this.memory = new MemoryRun({ id: "run", plan, repo: "/srv/shop.git", submittedBy: "person" }, START);
    this.admitAndPrepare("start");
  }

  get run(): Run {
    return this.memory.run;
  }

  task(id: string): Task {
    return known(this.memory.tasks.get(id), `task ${id}`);
  }

  /**
   * Each live lane as its kind, and its task or the tasks that it verifies: `build a`, `land`, or `verify b c`. A panel's
   * lane is `seat 1 a`, and that of an entrant `build a/2`.
   */
  get lanes(): string[] {
    return this.memory.liveLanes.map((lane) => labelOf(lane, this.memory));
  }

  lane(label: string): Lane {
    const lane = this.memory.liveLanes.find((each) => labelOf(each, this.memory) === label);
    return known(lane, `a live lane "${label}" among ${this.lanes.join(", ")}`);
  }

  decide<T>(rule: (draft: Draft) => Rule<T>): T {
    return this.memory.decide(this.now, "test", rule).answer;
  }

  wait(ms: number): void {
    this.now = later(this.now, ms);
  }

  /** The target is found at the commit of that name. */
  admitAndPrepare(head: string): void {
    this.decide(admitRun);
    this.finish("prepare", {
      code: "prepared",
      base: "main",
      baseCommit: commitNamed("start"),
      head: commitNamed(head),
    });
  }

  /** Once the lane's back-off is over. A lane that is claimed already gives the same order again. */
  claim(label: string, capabilities: readonly string[] = WORKER_CAPABILITIES): LaneOrder | null {
    const { id, notBefore } = this.lane(label);
    if (notBefore > this.now) this.now = notBefore;
    const claim = { lane: id, worker: "worker", capabilities, tokenHash: id, leaseMs: LEASE_MS };
    const outcome = this.decide((draft) => claimLane(draft, claim));
    return outcome.status === "assigned" ? outcome.order : null;
  }

  finish(label: string, result: LaneResult, work: SavedWork | null = null): void {
    const { lane } = known(this.claim(label), "an order");
    this.decide((draft) => finishLane(draft, { lane, tokenHash: lane }, { serial: 1, usage: NO_USAGE, work }, result));
  }

  fail(label: string, code: FailureCode, details: Partial<Failure> = {}): void {
    this.finish(label, { code, message: `It ended with ${code}.`, ...details });
  }

  /** The task's builder saves the commit of that name. */
  build(task: string, work = task): void {
    const order = this.claim(`build ${task}`);
    if (order?.kind !== "build") throw new Error(`No builder of ${task} could be claimed`);
    const accepted = order.accepted.map(({ change }) => change.work);
    const base = accepted.length > 0 ? commitNamed(accepted.join()) : (order.mergeOnto ?? order.change.base);
    const saved = { commit: commitNamed(work), base, conflicts: [] };
    this.finish(`build ${task}`, { code: "built", summary: null, evidence: null }, saved);
  }

  accept(task: string): void {
    this.finish(`review ${task}`, { code: "accepted", summary: null });
  }

  /** The lander stacks its whole batch, and passes the point of no return. */
  recordLanding(order = this.claim("land")): CandidateStack {
    if (order?.kind !== "land") throw new Error("No landing could be claimed");
    const stack = order.candidate ?? stackOn(order.head, order.batch);
    const isRecorded = this.decide((draft) =>
      recordCandidate(draft, { lane: order.lane, tokenHash: order.lane }, stack),
    );
    if (!isRecorded) throw new Error("The candidate was refused");
    return stack;
  }

  /** The lander, or else the lane that stacks on top of the chain, hands its whole batch over to be verified. */
  stack(): void {
    const label = this.lanes.includes("stack") ? "stack" : "land";
    const order = this.claim(label);
    if (order?.kind !== "land" && order?.kind !== "stack") throw new Error("No stacking could be claimed");
    const from = order.kind === "land" ? order.head : order.from;
    this.finish(label, { code: "stacked", stack: stackOn(from, order.batch) });
  }

  /** `tasks` are those of a candidate, such as `b c`. */
  verify(tasks: string, colour: "green" | "red"): void {
    const failure: Failure = { code: "check.failed", message: `It is red with ${tasks}.` };
    const red = { task: known(tasks.split(" ").at(-1), "a task"), failure, isGreenBelow: false };
    this.finish(`verify ${tasks}`, { code: "verified", red: colour === "red" ? red : null });
  }

  land(): void {
    const { tip, landings } = this.recordLanding();
    this.finish("land", { code: "landed", head: tip, landings, sentBack: [] });
  }
}

function stackOn(from: string, batch: readonly BatchEntry[]): CandidateStack {
  const landings = batch.map(({ id, change }) => ({
    task: id,
    work: change.work,
    commit: commitNamed(`landed ${id}`),
  }));
  return { from, tip: landings.at(-1)?.commit ?? from, ref: "ref", landings };
}

function labelOf({ kind, task, batch, owner }: Lane, { tasks }: MemoryRun): string {
  if (kind === "panel_review") return `seat ${seatNumberOf(owner)} ${task}`;
  const isEntrant = kind !== "pick" && task !== null && tasks.get(task)?.contest?.isOpen;
  if (isEntrant) return `${kind} ${task}/${attemptNumber({ id: attemptOfOwner(owner) })}`;
  if (kind === "verify") return [kind, ...batch].join(" ");
  return task === null ? kind : `${kind} ${task}`;
}
