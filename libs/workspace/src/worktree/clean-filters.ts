import { Attributes } from "../attributes.ts";
import type { Setting } from "../remote/users-checkout.ts";
import { filterCommands, type WorktreeGit } from "./worktree-git.ts";

/** Names such as git-crypt, transcrypt and sops. */
const ENCRYPTING = /crypt|sops|secret/i;

/** The user's clean filters: which of them count, and what they make of a file. */
export class CleanFilters {
  #trustedFilters: string[] | undefined;

  /** `trusted` is a commit of the base branch, whose rules people have written. */
  constructor(
    private readonly git: WorktreeGit,
    private readonly trusted: string,
  ) {}

  /**
   * A filter that only a task has named, and that the user has not set up, protects nothing so far. Their own git would
   * pass over it, and so does this, unless its name promises encryption.
   */
  async unlessIdle(filter: string | undefined): Promise<string | undefined> {
    if (filter === undefined || filter === "lfs" || this.isSetUp(filter) || ENCRYPTING.test(filter)) return filter;
    if (this.#trustedFilters === undefined) {
      const { mirror } = this.git;
      await mirror.obtain(this.trusted, []);
      this.#trustedFilters = (await Attributes.ofCommit(mirror, this.trusted)).filters;
    }
    return this.#trustedFilters.includes(filter) ? filter : undefined;
  }

  isSetUp(filter: string): boolean {
    const keys = filterCommands(this.git.user).map(([key]) => key);
    return keys.includes(`filter.${filter}.clean`) || keys.includes(`filter.${filter}.process`);
  }

  /** Stores what the filter makes of `input`, and returns the blob. Git refuses if the filter fails. */
  async clean(filter: string, path: string, input: Buffer, rulesDir: string): Promise<string> {
    const settings: Setting[] = [[`filter.${filter}.required`, "true"]];
    return (await this.git.run(["hash-object", "-w", "--stdin", `--path=${path}`], { input, rulesDir, settings })).text;
  }
}
