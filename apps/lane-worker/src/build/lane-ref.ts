import { LaneFailure, laneRef, type BuildAssignment, type SavedWork } from "@laneway/domain";
import { uploadLfsObjects, type LaneContext } from "@laneway/lane";
import {
  GitInterrupted,
  isRefusedByRule,
  laneRefsAdvice,
  listRefs,
  placeOf,
  pushLaneRef,
  refusalOfAnyCommit,
  withGitBounds,
  withRetries,
} from "@laneway/workspace";

/** How long a builder that has been stopped waits for the remote to take its work. */
const PUSH_GRACE_MS = 10_000;

/** A builder's own ref on the remote, which only moves forward. */
export class LaneRef {
  readonly #name: string;
  #head: SavedWork;
  /** A push that failed without an answer, and so may have arrived. */
  #inDoubt: SavedWork | null = null;
  /** Set once a call has used up the grace, so that a remote which hangs is waited for only once. */
  #gaveUp: GitInterrupted | null = null;

  constructor(private readonly lane: LaneContext<BuildAssignment>) {
    const { lane: id, change, conflicts } = lane.assignment;
    this.#name = laneRef(id);
    this.#head = { commit: change.work, base: change.base, conflicts: [...conflicts] };
  }

  /** The task's newest work that the remote is known to hold. */
  get head(): SavedWork {
    return this.#head;
  }

  /** Call it before making a commit on `head`, which may have moved if the last push lost only its answer. */
  async settleDoubt(): Promise<void> {
    const work = this.#inDoubt;
    if (work === null) return;
    const { mirror } = this.lane;
    const place = placeOf(mirror.access, this.#name);
    const found = await this.#withGrace(() => listRefs(mirror, [place]));
    if (found.get(place) === work.commit) this.#arrived(work);
    this.#inDoubt = null;
  }

  /** Returns null once the remote has the work, or the remote's words if it refuses what the work holds. */
  async push(work: SavedWork): Promise<string | null> {
    if (work.commit === this.#head.commit) return null;
    this.#inDoubt = work;
    const refusal = await this.#withGrace(async () => {
      if ((await this.#offer(work)) === null) return null;
      // It is the content only if the remote takes a commit without any, and then refuses this one again.
      await this.requireOpen();
      return this.#offer(work);
    });
    this.#inDoubt = null;
    if (refusal === null) this.#arrived(work);
    return refusal;
  }

  async #offer(work: SavedWork): Promise<string | null> {
    try {
      await withRetries(() => uploadLfsObjects(this.lane, work), isRefusedByRule);
      await withRetries(() => pushLaneRef(this.lane.mirror, this.#name, work.commit), isRefusedByRule);
      return null;
    } catch (error) {
      if (isRefusedByRule(error)) return error.message;
      throw error;
    }
  }

  /**
   * Throws unless the remote takes a commit that changes nothing. It did when the run began, so a refusal may pass by
   * itself, and is put off like an outage.
   */
  async requireOpen(): Promise<void> {
    const { mirror } = this.lane;
    const words = await refusalOfAnyCommit(mirror, `${this.#name}-probe`, this.#head.commit);
    if (words === null) return;
    const message = `The remote now refuses every lane ref, whatever it holds. ${laneRefsAdvice(mirror.access)} ${words}`;
    throw new LaneFailure({ code: "git.failed", message });
  }

  async #withGrace<Result>(calls: () => Promise<Result>): Promise<Result> {
    if (this.#gaveUp) throw this.#gaveUp;
    try {
      return await withGitBounds({ graceMs: PUSH_GRACE_MS }, calls);
    } catch (error) {
      if (error instanceof GitInterrupted && this.lane.lease.signal.aborted) this.#gaveUp = error;
      throw error;
    }
  }

  #arrived(work: SavedWork): void {
    this.#head = work;
    this.lane.progress.saved(work);
  }
}
