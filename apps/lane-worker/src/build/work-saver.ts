import { LaneFailure, type BuildAssignment, type Failure, type SavedWork } from "@laneway/domain";
import { announce, note, storeCheckpointDiff, type ConversationKeeper, type LaneContext } from "@laneway/lane";
import { messageOf, pause } from "@laneway/runtime";
import { checkpointEveryMs, withGitBounds, type Worktree } from "@laneway/workspace";
import { expectDelivery, type DeliveredTree } from "./delivery.ts";
import { WorkStore } from "./work-store.ts";

/** A builder that has been stopped still saves its work, and reading a large worktree takes a while. */
const SNAPSHOT_GRACE_MS = 30_000;

/** Decides when a builder's files and conversation are saved, and when what cannot be saved ends its lane. */
export class WorkSaver {
  readonly #store: WorkStore;
  #delivery: DeliveredTree | null = null;
  #leftOut: readonly string[] = [];

  constructor(
    private readonly lane: LaneContext<BuildAssignment>,
    { commit, base, conflicts }: SavedWork,
    private readonly conversation: ConversationKeeper,
  ) {
    this.#store = new WorkStore(lane, { commit, base, conflicts });
  }

  get work(): SavedWork {
    return this.#store.newest;
  }

  /** What `setup` has changed, and the last save has therefore left out. */
  get leftOut(): readonly string[] {
    return this.#leftOut;
  }

  /** Saves what the lane starts with, so that no agent is paid while the remote is down. */
  async push(): Promise<void> {
    const failure = await this.#store.storeStart();
    // Only the builder can remove what is withheld, so it has to start. But first it must have been told.
    const isTold = this.lane.assignment.feedback.at(-1)?.code === failure?.code;
    if (failure !== null && !isTold) throw new LaneFailure(failure);
  }

  /** Saves at intervals while `agent` runs, and once more however that ends. */
  async during<Result>(worktree: Worktree, agent: () => Promise<Result>): Promise<Result> {
    this.#delivery = await expectDelivery(this.lane, worktree, this.work);
    const ended = new AbortController();
    const checkpoints = this.#checkpointUntil(ended.signal);
    const result = await agent()
      .finally(() => {
        ended.abort();
        return checkpoints;
      })
      .catch(async (error: unknown) => {
        // Why the agent ended matters more than what it left, which it may have been about to remove.
        const failure = await this.#save();
        if (failure !== null) announce(this.lane, "note", failure.code, failure.message);
        throw error;
      });
    await this.saveAgain();
    return result;
  }

  /** Saves the files as they are now, after `during`. What has to be withheld ends the lane. */
  async saveAgain(): Promise<void> {
    const failure = await this.#save();
    if (failure !== null) throw new LaneFailure(failure);
  }

  /** Returns why a part of the files was not pushed, or null. */
  async #save(): Promise<Failure | null> {
    const delivery = this.#delivery;
    // Nobody would look at the ref of a lane that has been lost.
    if (delivery === null || this.lane.lease.isOver) return null;
    return withGitBounds({ graceMs: SNAPSHOT_GRACE_MS }, async () => {
      const { tree, refusal, leftOut } = await delivery();
      this.#leftOut = leftOut;
      return (await this.#store.store(tree)) ?? refusal?.failure ?? null;
    });
  }

  async #checkpointUntil(ended: AbortSignal): Promise<void> {
    const { repo, settings } = this.lane.assignment;
    for (;;) {
      await pause(checkpointEveryMs(repo, settings), ended);
      if (ended.aborted) return;
      await this.#checkpoint().catch((error: unknown) => note(this.lane, `a checkpoint failed: ${messageOf(error)}`));
    }
  }

  async #checkpoint(): Promise<void> {
    const before = this.work.commit;
    this.conversation.save();
    await this.#save();
    const { base, commit } = this.work;
    // An outage of the schedulers must not hold up the next checkpoint, and the diff is only for show.
    if (commit !== before) storeCheckpointDiff(this.lane, base, commit).catch(() => undefined);
  }
}
