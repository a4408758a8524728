import { join } from "node:path";
import { attributeVariables } from "../attributes.ts";
import { indexInfo, type ChangedPath } from "../changes.ts";
import type { GitCall, GitOutput } from "../git.ts";
import type { Mirror } from "../mirror.ts";
import { decodeList, encodeList } from "../path-bytes.ts";
import type { Setting } from "../remote/users-checkout.ts";
import { inUsersEnvironment, USER_FOLDER, userCommandVariables } from "../user-commands.ts";
import type { UserGit } from "../user-git.ts";
import { IndexListing } from "./index-listing.ts";

/** These decide which bytes a checkout writes, and a commit stores. `core.symlinks` and its like describe a disk. */
const LINE_END_KEYS = ["core.autocrlf", "core.eol"];

export function lineEndSettings({ config }: UserGit): Setting[] {
  return [...config].filter(([key]) => LINE_END_KEYS.includes(key));
}

/** The commands of the user's filters. LFS is set up apart from them, since its content belongs in the mirror. */
export function filterCommands({ config }: UserGit): Setting[] {
  return [...config].filter(([key, command]) => /^filter\.(?!lfs\.).+\.(clean|smudge|process)$/.test(key) && command);
}

export interface WorktreeCall extends Pick<GitCall, "input" | "answers"> {
  settings?: readonly Setting[];
  /** A folder to read `.gitattributes` from, in place of the worktree. */
  rulesDir?: string;
}

/** Runs git on a worktree, with the user's settings and an index that no lane can reach. It never reads the lane's `.git`. */
export class WorktreeGit {
  readonly index: string;
  /** Set once git-lfs is known to be needed, and installed. */
  usesLfs = false;

  constructor(
    readonly mirror: Mirror,
    readonly user: UserGit,
    readonly dir: string,
    readonly stateDir: string,
  ) {
    this.index = join(stateDir, "index");
  }

  run(args: readonly string[], { settings = [], rulesDir = this.dir, ...call }: WorktreeCall = {}): Promise<GitOutput> {
    const { mirror, user } = this;
    // In the user's checkout a filter finds its keys, and a script that it names is theirs and not the agent's.
    const filters = filterCommands(user).map(([key, command]): Setting => {
      return [key, inUsersEnvironment(mirror.access, `cd ${USER_FOLDER} || exit\n${command}`)];
    });
    // With `--skip`, git-lfs downloads nothing, so a lane's `.lfsconfig` cannot send it anywhere.
    const lfs: Setting[] = this.usesLfs ? [["filter.lfs.process", "git-lfs filter-process --skip"]] : [];
    const env = {
      ...(filters.length > 0 && userCommandVariables(mirror.access, user)),
      ...attributeVariables(rulesDir, user, [...lineEndSettings(user), ...filters, ...lfs, ...settings]),
      GIT_INDEX_FILE: this.index,
    };
    return mirror.git(args, { ...call, cwd: rulesDir, env });
  }

  async list(args: readonly string[]): Promise<string[]> {
    return decodeList((await this.run(args)).bytes);
  }

  async listIndex(): Promise<IndexListing> {
    return new IndexListing((await this.run(["ls-files", "-z", "--stage"])).bytes);
  }

  async setEntries(entries: readonly ChangedPath[]): Promise<void> {
    if (entries.length > 0) await this.run(["update-index", "-z", "--index-info"], { input: indexInfo(entries) });
  }

  /** From the files to the index. */
  async add(paths: readonly string[], settings: readonly Setting[] = []): Promise<void> {
    const args = ["update-index", "-z", "--add", "--remove", "--replace", "--stdin"];
    if (paths.length > 0) await this.run(args, { input: encodeList(paths), settings });
  }

  /** From the index to the files. */
  async writeFiles(paths: readonly string[], settings: readonly Setting[] = []): Promise<void> {
    const args = ["checkout-index", "--force", "-u", "-z", "--stdin"];
    if (paths.length > 0) await this.run(args, { input: encodeList(paths), settings });
  }
}
