import type { Environment } from "./settings.ts";

/** The settings that a run takes from the shell that submits it. All others are the stack's. */
export const SHELL_SETTINGS: readonly string[] = ["LANEWAY_AGENT_ENV", "LANEWAY_SECRETS"];

const MOST_RUNS = 1000;
/** A command that is suspended in the middle of a submission must not hold up other runs for ever. */
const LONGEST_SUBMISSION_MS = 60_000;

/** The environment of the shell that submitted or last resumed each run. It holds secrets, so it is only in memory. */
export class RunShells {
  /** Least recently used first. */
  readonly #shells = new Map<string, Environment>();
  readonly #submissions = new Set<Promise<void>>();

  lend(run: string, shell: Environment, { replace }: { replace: boolean }): void {
    if (replace || !this.#shells.has(run)) this.#remember(run, shell);
  }

  /**
   * A run's first lane can start before its submitter has learnt the run's id, and so before it can lend its shell.
   * Until the returned function is called, `shellOf` waits rather than say that a run has no shell.
   */
  expectSubmission(): () => void {
    let end: () => void;
    const submission = new Promise<void>((resolve) => (end = resolve));
    const timer = setTimeout(() => end(), LONGEST_SUBMISSION_MS).unref();
    this.#submissions.add(submission);
    void submission.then(() => {
      clearTimeout(timer);
      this.#submissions.delete(submission);
    });
    return () => end();
  }

  /** Null for a run that came from the console or over HTTP, or that was submitted before this stack started. */
  async shellOf(run: string): Promise<Environment | null> {
    if (!this.#shells.has(run)) await Promise.all(this.#submissions);
    const shell = this.#shells.get(run);
    if (shell === undefined) return null;
    this.#remember(run, shell);
    return shell;
  }

  #remember(run: string, shell: Environment): void {
    this.#shells.delete(run);
    this.#shells.set(run, shell);
    const [oldest] = this.#shells.keys();
    if (oldest !== undefined && this.#shells.size > MOST_RUNS) this.#shells.delete(oldest);
  }
}
