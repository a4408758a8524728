import { constants } from "node:fs";
import { open, readFile, realpath, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withMachineLock } from "@laneway/process";
import { readResultFile } from "../result-file.ts";
import { disguised, expiresSoon, isRenewalOf, undisguised, type Disguise } from "./login-content.ts";

const SYNC_MS = 250;
/** How long the other lanes wait for the one that renews. */
const RENEWAL_MS = 20_000;

async function parseFile(path: string): Promise<string | null> {
  const file = await readResultFile(path);
  return "value" in file && file.value !== undefined ? JSON.stringify(file.value) : null;
}

export interface LoginLoan {
  usersFile: string;
  /** A real path, in a folder that nothing else uses yet. */
  lanesFile: string;
  disguise: Disguise;
  signal: AbortSignal;
  /** Hears each content of the user's file. */
  onContent(text: string): void;
}

/**
 * Keeps a lane's copy of a log-in in step with the user's. A refresh token may be good for one use only, so a renewal
 * that stayed in one lane would log out the user and every other lane.
 */
export class SharedLogin {
  /** What the user's file held when both last agreed. */
  #agreed = "";
  /** Whatever they have agreed on. An agent may write an old one back from memory, and its tokens are spent. */
  readonly #seen = new Set<string>();
  #running: Promise<void> = Promise.resolve();
  readonly #done = new AbortController();
  /** Another lane, or the user, has renewed the log-in since this lane began. */
  renewedElsewhere = false;

  private constructor(
    private readonly users: string,
    private readonly lanes: string,
    private readonly loan: LoginLoan,
  ) {}

  /** Null when the user has no such log-in. */
  static async lend(loan: LoginLoan): Promise<SharedLogin | null> {
    const real = await realpath(loan.usersFile).catch(() => null);
    if (real === null) return null;
    const login = new SharedLogin(real, loan.lanesFile, loan);
    await new Promise<void>((copied, failed) => {
      login.#running = login.#keep(loan.signal, copied).catch(failed);
    });
    return login;
  }

  async end(): Promise<void> {
    this.#done.abort();
    await this.#running;
    await this.#sync();
  }

  async #keep(signal: AbortSignal, copied: () => void): Promise<void> {
    // Lanes that start together on an expired log-in would all renew it. One goes first, and the rest get its renewal.
    await withMachineLock(`login-turn:${this.users}`, signal, async () => {
      // One reading serves both, or a renewal between two would make the lane's old copy look like a newer one.
      const text = (await parseFile(this.users)) ?? (await readFile(this.users, "utf8"));
      this.#agree(text);
      const lent = disguised(text, this.loan.disguise);
      await writeFile(this.lanes, lent, { mode: 0o600, flag: "wx" });
      copied();
      const [stale, deadline] = [this.#agreed, performance.now() + RENEWAL_MS];
      if (expiresSoon(lent)) await this.#syncWhile(() => this.#agreed === stale && performance.now() < deadline);
    });
    await this.#syncWhile(() => true);
  }

  async #syncWhile(condition: () => boolean): Promise<void> {
    const { signal } = this.#done;
    while (!signal.aborted && condition()) {
      await sleep(SYNC_MS, undefined, { signal }).catch(() => undefined);
      // A file that is being replaced is looked at again in the next round.
      await this.#sync().catch(() => undefined);
    }
  }

  async #sync(): Promise<void> {
    // The agent may have put a link in its folder's place, to have some other file read or written.
    if ((await realpath(dirname(this.lanes)).catch(() => null)) !== dirname(this.lanes)) return;
    const [users, lanes] = await Promise.all([parseFile(this.users), parseFile(this.lanes)]);
    if (users === null) return;
    if (users !== this.#agreed) return this.#takeOver(users);
    if (lanes === null) return;
    const renewed = undisguised(lanes, users, this.loan.disguise);
    if (!this.#seen.has(renewed) && isRenewalOf(users, renewed)) await this.#handBack(renewed);
  }

  async #takeOver(text: string): Promise<void> {
    const { disguise } = this.loan;
    this.renewedElsewhere ||= disguised(text, disguise) !== disguised(this.#agreed, disguise);
    this.#agree(text);
    const { O_WRONLY, O_TRUNC, O_NOFOLLOW, O_NONBLOCK } = constants;
    const file = await open(this.lanes, O_WRONLY | O_TRUNC | O_NOFOLLOW | O_NONBLOCK).catch(() => null);
    try {
      await file?.writeFile(disguised(text, disguise));
    } finally {
      await file?.close();
    }
  }

  #handBack(text: string): Promise<void> {
    return withMachineLock(`login-write:${this.users}`, AbortSignal.timeout(RENEWAL_MS), async () => {
      if ((await parseFile(this.users)) !== this.#agreed) return;
      const draft = `${this.users}.laneway`;
      await writeFile(draft, text, { mode: 0o600 });
      await rename(draft, this.users);
      this.#agree(text);
    });
  }

  #agree(text: string): void {
    this.#agreed = text;
    this.#seen.add(text);
    this.loan.onContent(text);
  }
}
