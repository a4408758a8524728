import type { Followed, PollAssignment, PolledPull, Reading, ResultOf } from "@laneway/domain";

/** The result has to fit one message. What does not is found again by the next lane. */
const MOST_RESULT_BYTES = 700 * 1024;

export type FollowedPull = PolledPull & { number: number; knownHead: string; followed: Followed };

function isFollowed(pull: PolledPull): pull is FollowedPull {
  return pull.followed !== null && pull.number !== null && pull.knownHead !== null;
}

/** What a `poll` lane has found out so far. */
export class Findings {
  /** The target's head. It holds every merge that has been noted. */
  head: string;
  readonly #startedAt = performance.now();
  /** Those that were read longest ago come first. */
  readonly #pulls: Set<PolledPull>;
  readonly #readings = new Map<PolledPull, Reading>();

  constructor({ head, pulls }: PollAssignment) {
    this.head = head;
    this.#pulls = new Set(pulls);
  }

  get ageMs(): number {
    return performance.now() - this.#startedAt;
  }

  get pulls(): PolledPull[] {
    return [...this.#pulls];
  }

  /** Those whose tasks wait for them, and that the scheduler still has the right idea of. */
  get followed(): FollowedPull[] {
    return this.pulls.filter(isFollowed).filter((pull) => {
      const { ending, moved, isAdrift } = this.of(pull);
      return ending === undefined && !moved && !isAdrift;
    });
  }

  get hasNews(): boolean {
    return this.pulls.some((pull) => this.#isNews(pull));
  }

  /** What is known of it, be that from this lane or from the scheduler. */
  of(pull: PolledPull): Reading {
    const { task, knownHead } = pull;
    return this.#readings.get(pull) ?? { task, knownHead };
  }

  note(pull: PolledPull, found: Partial<Reading>): void {
    this.#readings.set(pull, { ...this.of(pull), ...found });
    if (found.stamp !== undefined && this.#pulls.delete(pull)) this.#pulls.add(pull);
  }

  addRefusal(pull: PolledPull, refusal: NonNullable<Reading["refusals"]>[number]): void {
    this.note(pull, { refusals: [...(this.of(pull).refusals ?? []), refusal] });
  }

  result(): ResultOf<"polled"> {
    let room = MOST_RESULT_BYTES;
    const newsFirst = [...this.#readings].toSorted(([a], [b]) => Number(this.#isNews(b)) - Number(this.#isNews(a)));
    const readings = newsFirst
      .map(([, reading]) => reading)
      .filter((reading) => (room -= Buffer.byteLength(JSON.stringify(reading))) >= 0);
    return { code: "polled", head: this.head, readings };
  }

  #isNews(pull: PolledPull): boolean {
    const { ending, isReopened, moved, isAdrift, remarks = [], refusals = [], obstacle } = this.of(pull);
    const hasNewObstacle = obstacle !== undefined && obstacle !== pull.followed?.obstacle;
    const hasVerdict = remarks.length + refusals.length > 0;
    return ending !== undefined || Boolean(isReopened ?? moved ?? isAdrift) || hasVerdict || hasNewObstacle;
  }
}
