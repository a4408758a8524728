import { existsSync, renameSync, statSync, utimesSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Mirror } from "./mirror.ts";
import { promisorOf } from "./partial-clone.ts";
import { withSettings, type Setting } from "./remote/users-checkout.ts";
import { removeTree } from "./remove-tree.ts";

const HOUR_MS = 3_600_000;
/** For a mirror that no lane opens, for stranded work, and for objects that no ref leads to. */
const DAYS_KEPT = 14;
const KEPT_MS = DAYS_KEPT * 24 * HOUR_MS;
const MOST_BRANCHES = 32;
/** By the names that `git count-objects` gives them. Past any of these, the mirror is repacked. */
const MOST = { count: 2000, size: 256 * 1024, packs: 20 };

/** Git takes the gaps in a partial clone's history for damage, unless a remote has promised to fill them. A bitmap can have none. */
const WITH_GAPS: Setting[] = [
  ["remote.clone.promisor", "true"],
  ["repack.writeBitmaps", "false"],
];

/** The time of last use is on disk, where a later process, or another with the same home, can see it. */
export function markUsed(dir: string): void {
  const now = new Date();
  utimesSync(dir, now, now);
}

/** Also removes what a crash has left of a mirror that was being made or removed. */
export async function removeUnused(parent: string): Promise<void> {
  for (const name of existsSync(parent) ? await readdir(parent) : []) {
    const dir = join(parent, name);
    const unusedMs = Date.now() - (statSync(dir, { throwIfNoEntry: false })?.mtimeMs ?? Infinity);
    if (unusedMs < (name.endsWith(".git") ? KEPT_MS : HOUR_MS)) continue;
    // In the same turn as the look at its age, so that a lane finds the mirror either whole or gone.
    const condemned = `${dir}.${process.pid}`;
    renameSync(dir, condemned);
    await removeTree(condemned);
  }
}

export async function compact(mirror: Mirror, signal: AbortSignal): Promise<void> {
  await removeStaleLocks(mirror.dir);
  const dropped = await outdatedRefs(mirror);
  if (dropped.length > 0)
    await mirror.git(["update-ref", "--stdin"], { input: dropped.map((ref) => `delete ${ref}\n`).join("") });
  if (!(await isCluttered(mirror))) return;
  const isPartial = promisorOf(await mirror.user()) !== null;
  const env = withSettings({}, isPartial ? WITH_GAPS : []);
  await mirror.git(["gc", "--quiet", "--cruft", `--prune=${DAYS_KEPT}.days.ago`], { env, signal, timeoutMs: HOUR_MS });
}

/** A git that was killed leaves these, and no ref behind one can be written again. */
async function removeStaleLocks(dir: string): Promise<void> {
  const refs = await readdir(join(dir, "refs"), { recursive: true });
  const names = [...(await readdir(dir)), ...refs.map((name) => join("refs", name))];
  for (const lock of names.filter((name) => name.endsWith(".lock")).map((name) => join(dir, name))) {
    const stats = await stat(lock).catch(() => null);
    if (stats && Date.now() - stats.mtimeMs > HOUR_MS) await rm(lock, { force: true });
  }
}

async function outdatedRefs(mirror: Mirror): Promise<string[]> {
  const format = "--format=%(refname) %(committerdate:unix)";
  const { text } = await mirror.git(["for-each-ref", "--sort=-committerdate", format]);
  const refs = [...text.matchAll(/^(\S+) (\d+)$/gm)].map(([, name = "", seconds]) => ({
    name,
    ageMs: Date.now() - Number(seconds) * 1000,
  }));
  return [
    ...refs.filter(({ name }) => name.startsWith("refs/heads/")).slice(MOST_BRANCHES),
    ...refs.filter(({ name, ageMs }) => name.startsWith("refs/stranded/") && ageMs > KEPT_MS),
  ].map(({ name }) => name);
}

async function isCluttered(mirror: Mirror): Promise<boolean> {
  const { text } = await mirror.git(["count-objects", "--verbose"]);
  return Object.entries(MOST).some(
    ([name, most]) => Number(new RegExp(`^${name}: (\\d+)`, "m").exec(text)?.[1]) > most,
  );
}
