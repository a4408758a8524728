import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { expandBraces, sha256 } from "@laneway/domain";
import { changedPaths, SUBMODULE_MODE, type ChangedPath } from "../changes.ts";
import { git } from "../git.ts";
import type { Mirror } from "../mirror.ts";
import { printablePath } from "../path-bytes.ts";
import type { Setting } from "../remote/users-checkout.ts";
import { scanFiles } from "../scan-files.ts";
import { Disk } from "./disk.ts";
import type { CheckoutWarning, HeldBack } from "./findings.ts";
import { findCommit, submoduleSources, withoutLogin, type SubmoduleSource } from "./submodule-sources.ts";
import type { Checkout, Worktree } from "./worktree.ts";

interface Submodule {
  path: string;
  /** The commit that the parent's checkout names. */
  pinned: string;
  source: SubmoduleSource | undefined;
  /** Null for one that has been left empty. */
  worktree: Worktree | null;
}

export type MakeWorktree = (dir: string, mirror: Mirror, stateDir: string) => Worktree;

/** The entries of a list such as `keep` that reach into the folder, as seen from there. */
function entriesWithin(folder: string, entries: readonly string[]): string[] {
  return entries.flatMap(expandBraces).flatMap((entry) => {
    if (entry.startsWith(`${folder}/`)) return [entry.slice(folder.length + 1)];
    return entry.startsWith("**/") ? [entry] : [];
  });
}

/** The submodules of one worktree. Each is a worktree in its own right, on a mirror of its own, and stays warm. */
export class Submodules {
  #all: Submodule[] = [];

  constructor(
    private readonly parent: Worktree,
    private readonly stateDir: string,
    private readonly makeWorktree: MakeWorktree,
  ) {}

  /** Those that were filled in, and whose folders are still there. */
  get filled(): { path: string; worktree: Worktree }[] {
    const disk = new Disk(this.parent.dir);
    return this.#all.flatMap(({ path, worktree }) => (worktree && disk.isFolder(path) ? [{ path, worktree }] : []));
  }

  /** For the lane's `.git`, so that `git submodule` finds them set up. */
  get settings(): Setting[] {
    return this.#all.flatMap(({ source, worktree }): Setting[] => {
      const url = worktree && source?.url;
      return url ? [[`submodule.${source.name}.url`, withoutLogin(url)]] : [];
    });
  }

  forget(): void {
    this.#all = [];
  }

  /** Call it once the parent's own files are checked out. `links` are its entries that name a submodule's commit. */
  async fill(links: readonly ChangedPath[], checkout: Checkout, baseHead: string | null): Promise<CheckoutWarning[]> {
    const earlier = this.#all;
    this.#all = [];
    if (links.length === 0) return [];
    const sources = await submoduleSources(this.parent.mirror, await this.#trustedCommit(checkout, baseHead));
    const warnings: CheckoutWarning[] = [];
    for (const { path, blob: pinned } of links) {
      const submodule: Submodule = { path, pinned, source: sources.get(path), worktree: null };
      this.#all.push(submodule);
      const warm = earlier.find((each) => each.path === path)?.worktree ?? null;
      warnings.push(...(await this.#fillOne(submodule, warm, checkout)));
    }
    return warnings;
  }

  /** The newest commit of the checkout's history that is the base branch's too, and so is people's work. */
  async #trustedCommit({ commit, base, place }: Checkout, baseHead: string | null): Promise<string> {
    if (place.kind === "submodule") return commit;
    if (baseHead === null) return base;
    return (await this.parent.mirror.git(["merge-base", baseHead, commit], { answers: [1, 128] })).text || baseHead;
  }

  async #fillOne(submodule: Submodule, warm: Worktree | null, checkout: Checkout): Promise<CheckoutWarning[]> {
    const { path, pinned, source } = submodule;
    if (!new Disk(this.parent.dir).isFolder(path)) return [];
    const [dir, stateDir] = [join(this.parent.dir, path), join(this.stateDir, "submodules", sha256(path))];
    const found =
      source?.isWanted === false ? null : await findCommit(this.parent.mirror, source?.places ?? [], pinned);
    if (found === null || "why" in found) {
      await this.makeWorktree(dir, this.parent.mirror, stateDir).discard();
      if (found === null) return [];
      const message = `The submodule ${printablePath(path)} is empty in lanes, since its commit ${pinned.slice(0, 12)} could not be fetched. ${found.why}`;
      return [{ code: "submodule.missing", message }];
    }

    submodule.worktree = warm?.mirror === found.mirror ? warm : this.makeWorktree(dir, found.mirror, stateDir);
    await submodule.worktree.checkOut({
      run: checkout.run,
      commit: pinned,
      base: pinned,
      survivors: entriesWithin(path, checkout.survivors),
      uncommitted: entriesWithin(path, checkout.uncommitted),
      place: { kind: "submodule", url: source?.url ? withoutLogin(source.url) : null },
    });
    return submodule.worktree.warnings.map(({ code, message }) => ({ code, message: `In ${path}: ${message}` }));
  }

  /** The commit that the parent is to name for each submodule that is still there, and the edits which that leaves out. */
  async inspect(): Promise<{ links: ChangedPath[]; heldBack: HeldBack[] }> {
    const disk = new Disk(this.parent.dir);
    const links: ChangedPath[] = [];
    const heldBack: HeldBack[] = [];
    for (const submodule of this.#all.filter(({ path }) => disk.isFolder(path))) {
      const { path, pinned, worktree } = submodule;
      const found = worktree
        ? await this.#inspectFilled(submodule, worktree)
        : { commit: pinned, heldBack: await this.#inspectEmpty(path) };
      links.push({ path, mode: SUBMODULE_MODE, blob: found.commit });
      heldBack.push(...found.heldBack);
    }
    return { links, heldBack };
  }

  async #inspectEmpty(path: string): Promise<HeldBack[]> {
    const dir = join(this.parent.dir, path);
    if ((await readdir(dir)).length === 0) return [];
    const { digest } = await scanFiles(dir, (file) => !file.split("/").includes(".git"));
    const reason = "is a submodule, and nothing inside it can be delivered. Leave the folder as you found it";
    return [{ path, reason, fingerprint: digest }];
  }

  async #inspectFilled(
    { path, pinned, source }: Submodule,
    worktree: Worktree,
  ): Promise<{ commit: string; heldBack: HeldBack[] }> {
    const [snapshot, head] = await Promise.all([worktree.inspect(), headOf(worktree)]);
    const deeper = snapshot.heldBack.map((held) => ({ ...held, path: `${path}/${held.path}` }));
    if (head !== pinned) {
      // Moving to another commit is a change to the parent. It is sound if others can fetch that commit too.
      const found = head === null ? null : await findCommit(this.parent.mirror, source?.places ?? [], head);
      if (head !== null && found && "mirror" in found && (await found.mirror.treeOf(head)) === snapshot.tree)
        return { commit: head, heldBack: deeper };
      const reason = `is a submodule, and may only be moved to a commit that its own repository has, with no edits on top. Put it back at ${pinned}`;
      return { commit: pinned, heldBack: [{ path, reason, fingerprint: `${head} ${snapshot.tree}` }] };
    }

    const isUntouched = snapshot.tree === (await worktree.mirror.treeOf(pinned));
    const edits = isUntouched ? [] : await changedPaths(worktree.mirror, pinned, snapshot.tree);
    const reason = `is inside the submodule ${printablePath(path)}, which is another repository. Put it back as it was`;
    const own = edits.map(({ path: inner, mode, blob }) => ({
      path: `${path}/${inner}`,
      reason,
      fingerprint: mode + blob,
    }));
    return { commit: pinned, heldBack: [...own, ...deeper] };
  }
}

/** The one thing that is read from a lane's `.git`. This command runs nothing that its configuration names. */
async function headOf({ dir, mirror }: Worktree): Promise<string | null> {
  const env = { ...mirror.access.local, GIT_DIR: join(dir, ".git") };
  const { code, text } = await git(["rev-parse", "--verify", "HEAD"], { env, cwd: "/", answers: [128] });
  return code === 0 && /^[0-9a-f]{40}$/.test(text) ? text : null;
}
