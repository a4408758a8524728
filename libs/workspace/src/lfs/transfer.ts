import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isLocalRepo } from "@laneway/domain";
import { isRefusal } from "../git-refusal.ts";
import { git } from "../git.ts";
import type { Mirror } from "../mirror.ts";
import { remoteCall, withSettings, type Setting } from "../remote/users-checkout.ts";
import { isTrue, worksInClone, type UserGit } from "../user-git.ts";
import { copyObject, lfsStoreOf, objectFile } from "./objects.ts";

const TRANSFER_TIMEOUT_MS = 60 * 60_000;
/** Keeps the command line short. */
const OBJECTS_PER_UPLOAD = 500;

export interface LfsTransfer {
  oids: readonly string[];
  /** The commit whose `.lfsconfig` may name the server. It must be no agent's, since the server gets the credentials. */
  trusted: string | null;
}

/** Null when the user has no clone on this machine. */
function storeOfClone({ local, config }: UserGit): string | null {
  return local === null || local.isBare ? null : resolve(local.commonDir, config.get("lfs.storage") ?? "lfs");
}

/** Brings those objects of `commit` into the mirror's store. Returns why some may still be missing, or else null. */
export async function downloadLfs(
  mirror: Mirror,
  commit: string,
  { oids, trusted }: LfsTransfer,
): Promise<string | null> {
  const user = await mirror.user();
  const [store, cloneStore] = [lfsStoreOf(mirror), storeOfClone(user)];
  const copyFromClone = async (): Promise<void> => {
    if (cloneStore !== null) for (const oid of oids) await copyObject(oid, { from: cloneStore, to: store });
  };
  await copyFromClone();
  if (oids.every((oid) => existsSync(objectFile(store, oid)))) return null;

  const isSkipped =
    isTrue(mirror.access.remote.GIT_LFS_SKIP_SMUDGE) || user.config.get("filter.lfs.process")?.includes("--skip");
  if (isSkipped) return "Git LFS is set to skip downloads.";
  try {
    if (worksInClone(user)) await downloadIntoClone(mirror, commit, user).finally(copyFromClone);
    else await lfsWithServer(mirror, trusted, ["fetch", remoteOf(mirror), commit]);
    return null;
  } catch (error) {
    if (isRefusal(error)) return error.message;
    throw error;
  }
}

/** The clone knows its server and how to log in. It may not have the commit yet, which it reads from the mirror. */
async function downloadIntoClone(mirror: Mirror, commit: string, { cwd, config }: UserGit): Promise<void> {
  const remote = config.get("remote.lfsdefault") ?? "origin";
  const env = { ...mirror.access.remote, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(mirror.objectsDir) };
  await git(["lfs", "fetch", remote, commit], {
    cwd,
    env,
    timeoutMs: TRANSFER_TIMEOUT_MS,
  });
}

/** Gives the objects to the repository. A clone keeps them until its user pushes, as it does with their own. */
export async function uploadLfs(mirror: Mirror, { oids, trusted }: LfsTransfer): Promise<void> {
  const user = await mirror.user();
  const cloneStore = storeOfClone(user);
  if (cloneStore !== null && worksInClone(user)) {
    for (const oid of oids) await copyObject(oid, { from: lfsStoreOf(mirror), to: cloneStore });
    return;
  }
  for (let start = 0; start < oids.length; start += OBJECTS_PER_UPLOAD) {
    const some = oids.slice(start, start + OBJECTS_PER_UPLOAD);
    await lfsWithServer(mirror, trusted, ["push", "--object-id", remoteOf(mirror), ...some]);
  }
}

function remoteOf({ repo }: Mirror): string {
  return isLocalRepo(repo) ? pathToFileURL(repo).href : repo;
}

async function lfsWithServer(mirror: Mirror, trusted: string | null, args: readonly string[]): Promise<void> {
  // The usual place, whatever the user has set. It is relative because a remote on this machine is given it too.
  const settings: Setting[] = [["lfs.storage", "lfs"]];
  if (trusted !== null) {
    const read = ["config", "--blob", `${trusted}:.lfsconfig`, "--get-regexp", "^lfs\\.(url|pushurl)$"];
    const { text } = await mirror.git(read, { answers: [1, 128] });
    for (const [, key = "", url = ""] of text.matchAll(/^(\S+) (.+)$/gm)) settings.push([key, url]);
  }
  const { env } = await remoteCall(mirror.repo, mirror.access);
  await git(["lfs", ...args], {
    cwd: mirror.dir,
    env: withSettings({ ...env, GIT_DIR: mirror.dir }, settings),
    timeoutMs: TRANSFER_TIMEOUT_MS,
  });
}
