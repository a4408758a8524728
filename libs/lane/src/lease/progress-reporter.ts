import { NO_USAGE, type Announcement, type Progress, type SavedWork, type Usage } from "@laneway/domain";
import type { Lease } from "./lease.ts";

const MOST_PER_LEVEL = 30;
const LONGEST_ANNOUNCEMENT = 2000;

/** Keeps the scheduler told of what a lane has saved, spent and announced. The lane's work never waits for that. */
export class ProgressReporter {
  #latest: Progress = { serial: 0, usage: NO_USAGE, work: null };
  #sentSerial = 0;
  #sending: Promise<void> | null = null;
  #serialOfSpending = 0;

  constructor(private readonly lease: Lease) {}

  get latest(): Progress {
    return this.#latest;
  }

  spent(usage: Usage): void {
    if (JSON.stringify(usage) === JSON.stringify(this.#latest.usage)) return;
    this.#update({ usage });
    this.#serialOfSpending = this.#latest.serial;
  }

  /** Resolves once a scheduler has answered all that was spent until now, and the lease has learnt that answer. */
  async spendingDelivered(): Promise<void> {
    const serial = this.#serialOfSpending;
    while (this.#sentSerial < serial) await this.#sendLatest();
  }

  /** The commit is on the lane's ref already. */
  saved(work: SavedWork): void {
    this.#update({ work });
  }

  /** The first call, with 0, says that the lane's agent takes notes in mid-turn. */
  heardNotes(notesHeard: number): void {
    if (notesHeard !== this.#latest.notesHeard) this.#update({ notesHeard });
  }

  /** Only the first few of each level are sent, so that a loop cannot flood the run's events. */
  announce(announcement: Omit<Announcement, "serial">): void {
    const { announcements = [], serial } = this.#latest;
    if (announcements.filter(({ level }) => level === announcement.level).length >= MOST_PER_LEVEL) return;
    const message = announcement.message.slice(0, LONGEST_ANNOUNCEMENT);
    this.#update({ announcements: [...announcements, { ...announcement, message, serial: serial + 1 }] });
  }

  #update(change: Partial<Progress>): void {
    this.#latest = { ...this.#latest, ...change, serial: this.#latest.serial + 1 };
    // Whatever fails to arrive now goes with the finish.
    this.#sendAll().catch(() => undefined);
  }

  async #sendAll(): Promise<void> {
    while (this.#sentSerial < this.#latest.serial) await this.#sendLatest();
  }

  /** Joins the request that is under way, if there is one. */
  #sendLatest(): Promise<void> {
    const send = async (progress: Progress): Promise<void> => {
      this.lease.learn((await this.lease.ask("progress", { progress })).standing);
      this.#sentSerial = progress.serial;
    };
    this.#sending ??= send(this.#latest).finally(() => (this.#sending = null));
    return this.#sending;
  }
}
