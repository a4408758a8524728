import { fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";

export interface GitCommand {
  args: readonly string[];
  env: NodeJS.ProcessEnv;
  cwd: string | undefined;
  input: string | Buffer | undefined;
  maxBytes: number;
}

export type Ending = { code: number | null; bytes: Buffer; stderr: string; cut: boolean } | { trouble: string };
export type Order = { id: number } & (GitCommand | { signal: NodeJS.Signals });

export interface Launched {
  ending: Promise<Ending>;
  kill(signal: NodeJS.Signals): void;
}

/**
 * A spawn copies its parent's page tables, and blocks the event loop meanwhile. From a service that costs more than
 * most git commands do, and a task takes about twenty. So a small process does the spawning.
 */
class Launcher {
  readonly #waiting = new Map<number, (ending: Ending) => void>();
  readonly #process: ChildProcess;
  #lastId = 0;
  isGone = false;

  constructor() {
    this.#process = fork(new URL("launcher.js", import.meta.url), {
      cwd: "/",
      env: {},
      execArgv: ["--max-semi-space-size=1"],
      detached: true,
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.#process.on("message", ({ id, ending }: { id: number; ending: Ending }) => this.#settle(id, ending));
    this.#process.on("error", (error) => this.#lose(error.message));
    this.#process.on("exit", () => this.#lose("the process that starts it has died"));
  }

  launch(launch: GitCommand): Launched {
    const id = (this.#lastId += 1);
    const ending = new Promise<Ending>((resolve) => this.#waiting.set(id, resolve));
    this.#holdEventLoop(true);
    this.#order({ id, ...launch });
    return { ending, kill: (signal) => this.#order({ id, signal }) };
  }

  async end(): Promise<void> {
    if (this.isGone) return;
    this.#holdEventLoop(true);
    this.#process.disconnect();
    await once(this.#process, "exit");
  }

  #order(order: Order): void {
    if (this.#process.connected) this.#process.send(order);
  }

  #settle(id: number, ending: Ending): void {
    this.#waiting.get(id)?.(ending);
    this.#waiting.delete(id);
    this.#holdEventLoop(this.#waiting.size > 0);
  }

  #lose(trouble: string): void {
    this.isGone = true;
    for (const id of this.#waiting.keys()) this.#settle(id, { trouble });
  }

  #holdEventLoop(hold: boolean): void {
    for (const handle of [this.#process, this.#process.channel]) handle?.[hold ? "ref" : "unref"]();
  }
}

let launcher: Launcher | undefined;

/** A launcher that has died is replaced. What it had started may still finish, as after any lost reply. */
export function launchGit(launch: GitCommand): Launched {
  if (!launcher || launcher.isGone) launcher = new Launcher();
  return launcher.launch(launch);
}

/** It would end with this process anyway, but a moment later. */
export async function endLauncher(): Promise<void> {
  const ending = launcher?.end();
  launcher = undefined;
  await ending;
}
