import { laneRef, type BuildAssignment, type SavedWork } from "@laneway/domain";
import { note, type LaneContext } from "@laneway/lane";
import { messageOf, pause } from "@laneway/runtime";
import { pushLaneRef, type Worktree } from "@laneway/workspace";
import { expectDelivery, type DeliveredTree } from "./delivery.ts";
import { keepStrandedWork } from "./stranded-work.ts";

/** A hiccup of the remote should not cost another run of the agent. A longer outage is the scheduler's to wait out. */
const PUSH_RETRY_PAUSES_MS = [250, 1000];

/** Turns the files into commits on the lane's own ref, which only moves forward. */
export class WorkSaver {
  #work: SavedWork;
  #pushed: string;
  #stranded: boolean;
  readonly #start: string;

  constructor(
    private readonly lane: LaneContext<BuildAssignment>,
    { commit, base, conflicts }: SavedWork,
  ) {
    this.#work = { commit, base, conflicts };
    this.#start = commit;
    this.#pushed = lane.assignment.change.work;
    this.#stranded = lane.assignment.lastFailure !== null;
  }

  get work(): SavedWork {
    return this.#work;
  }

  /** Saves at intervals while `agent` runs, and once more however that ends. */
  async during<T>(worktree: Worktree, agent: () => Promise<T>): Promise<T> {
    const delivery = await expectDelivery(this.lane, worktree, this.#work);
    const ended = new AbortController();
    const checkpoints = this.#checkpointUntil(delivery, ended.signal);
    try {
      return await agent();
    } finally {
      ended.abort();
      await checkpoints;
      // Nobody would look at the ref of a lane that has been lost.
      if (!this.lane.lease.isOver) await this.#save(delivery);
    }
  }

  async push(): Promise<void> {
    const { progress } = this.lane;
    const work = this.#work;
    if (work.commit === this.#pushed) return;
    try {
      await this.#pushWithRetries(work.commit);
    } catch (error) {
      // The next lane must make the starting merge anew: taken over as it is, its conflicts would be known to nobody.
      if (work.commit === this.#start) throw error;
      await keepStrandedWork(this.lane, work);
      this.#stranded = true;
      throw error;
    }
    this.#pushed = work.commit;
    progress.saved(work);
    if (this.#stranded) await keepStrandedWork(this.lane, null);
    this.#stranded = false;
  }

  async #save(delivery: DeliveredTree): Promise<void> {
    const { mirror, assignment } = this.lane;
    const tree = await delivery();
    if (tree !== (await mirror.treeOf(this.#work.commit))) {
      const message = `Work on task ${assignment.task.id}, round ${assignment.round}`;
      this.#work = { ...this.#work, commit: await mirror.commit(tree, [this.#work.commit], message) };
    }
    await this.push();
  }

  async #checkpointUntil(delivery: DeliveredTree, ended: AbortSignal): Promise<void> {
    for (;;) {
      await pause(this.lane.assignment.settings.limits.checkpoint, ended);
      if (ended.aborted) return;
      await this.#save(delivery).catch((error: unknown) => note(this.lane, `a checkpoint failed: ${messageOf(error)}`));
    }
  }

  async #pushWithRetries(commit: string, pauses = PUSH_RETRY_PAUSES_MS): Promise<void> {
    const [pauseMs, ...later] = pauses;
    try {
      await pushLaneRef(this.lane.mirror, laneRef(this.lane.assignment.lane), commit);
    } catch (error) {
      if (pauseMs === undefined) throw error;
      await pause(pauseMs);
      await this.#pushWithRetries(commit, later);
    }
  }
}
