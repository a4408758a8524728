import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "../error-code.ts";
import { MARKER_NAME } from "./marker.ts";
import { listPids, type ProcessEntry, readProcess, sendSignal } from "./process-table.ts";

/** A process stuck in the kernel cannot die, and must not hold its lane for ever. */
export const DEATH_WAIT_MS = 10_000;
const MAX_DOUBTFUL_SCANS = 5;

type Scan = {
  members: ProcessEntry[];
  /** Some young process was in the middle of an exit or an exec, so a member may have been missed. */
  doubtful: boolean;
};

/**
 * A session leader and what it started: its session, whatever carries its marker, and their children.
 *
 * The limit: a process escapes if it leaves the session, drops the marker and is orphaned, all before a
 * scan has seen it, or if it becomes another user. Without /proc, only the process group is reached.
 */
export class Descendants {
  readonly #leader: number;
  readonly #marker: string;
  readonly #since: number;
  readonly #startedByPid = new Map<number, number>();
  readonly #zombies = new Set<number>();

  constructor(leader: number, marker: string) {
    this.#leader = leader;
    this.#marker = `${MARKER_NAME}=${marker}`;
    this.#since = readProcess(leader)?.started ?? 0;
  }

  /** Only while the leader has not been reaped: until then its id cannot name another group. */
  signalGroup(signal: NodeJS.Signals): void {
    // The signal may orphan members that are known only through their parents.
    this.#scan();
    sendSignal(-this.#leader, signal);
  }

  /** Besides the leader itself. In doubt, the answer is yes. */
  anyAlive(): boolean {
    const { members, doubtful } = this.#scan();
    return doubtful || members.some(({ pid }) => pid !== this.#leader);
  }

  /** At once after the leader's exit, before its id can come round again. */
  async killAll(): Promise<void> {
    const deadline = performance.now() + DEATH_WAIT_MS;
    let scan = this.#scan();
    sendSignal(-this.#leader, "SIGKILL");
    for (let doubts = 0; performance.now() < deadline; scan = this.#scan()) {
      const dying = scan.members.filter(({ pid }) => sendSignal(pid, "SIGKILL"));
      if (dying.length === 0 && (!scan.doubtful || ++doubts > MAX_DOUBTFUL_SCANS)) return;
      await sleep(2 ** doubts);
    }
  }

  #scan(): Scan {
    const members: ProcessEntry[] = [];
    const others: ProcessEntry[] = [];
    let doubtful = false;
    for (const pid of listPids()) {
      const entry = readProcess(pid);
      // Kernel threads are in session 0.
      if (entry && (entry.started < this.#since || entry.session === 0)) continue;
      const belongs = entry?.alive ? this.#belongs(entry) : undefined;
      if (belongs === undefined && !this.#isSettled(entry)) doubtful = true;
      if (entry?.alive) (belongs ? members : others).push(entry);
    }
    // The loop also visits what it appends, and so reaches every generation.
    for (const member of members) {
      this.#startedByPid.set(member.pid, member.started);
      members.push(...others.filter(({ parent }) => parent === member.pid));
    }
    return { members, doubtful };
  }

  /** A zombie may have forked after the listing, but only before the first scan that saw it dead. */
  #isSettled(entry: ProcessEntry | undefined): boolean {
    if (!entry || entry.alive) return false;
    const seen = this.#zombies.has(entry.pid);
    this.#zombies.add(entry.pid);
    return seen;
  }

  /** Undefined when it cannot be told just now. */
  #belongs({ pid, session, started, hasEmptyEnvironment }: ProcessEntry): boolean | undefined {
    if (session === this.#leader || this.#startedByPid.get(pid) === started) return true;
    if (hasEmptyEnvironment) return false;
    try {
      const environment = readFileSync(`/proc/${pid}/environ`);
      return environment.length === 0 ? undefined : environment.includes(this.#marker);
    } catch (error) {
      return errorCode(error) === "EACCES" ? false : undefined;
    }
  }
}
