import { posix } from "node:path";
import { inScope, type PlanSettings } from "@laneway/domain";
import { changedPaths, deletionOf, encodeList, type ChangedPath, type Mirror } from "@laneway/workspace";
import { CheckScripts } from "./check-scripts.ts";
import { isManifest, withEarlierCheckKeys } from "./manifests.ts";
import { isRunnerSetting, isTest, reachesBeyondItsFolder } from "./usual-names.ts";

const LONGEST_SCRIPT_BYTES = 1024 * 1024;

/** What a change has done to the files that judge it. Each entry of a list would take one file's change back. */
export interface GateEdits {
  /** Tests that it has edited or removed, and whatever it has done to the definition of a check. */
  edits: ChangedPath[];
  newTests: ChangedPath[];
}

export interface Comparison {
  mirror: Mirror;
  settings: PlanSettings;
  /** Those of the checks, and of the set-up, which installs their runners. */
  commands: readonly string[];
  /** Commits or trees. */
  before: string;
  after: string;
}

export function isAbsent({ mode }: ChangedPath): boolean {
  return mode === deletionOf("").mode;
}

export async function findGateEdits(comparison: Comparison): Promise<GateEdits> {
  const { mirror, settings, before, after } = comparison;
  const undoings = await changedPaths(mirror, after, before);
  const scripts = await scriptsBefore(comparison, undoings);
  const found: GateEdits = { edits: [], newTests: [] };
  for (const undoing of undoings) {
    const edit = await undoingOfEdit(comparison, undoing, scripts);
    if (edit) found.edits.push(edit);
    else if (isTest(settings, undoing.path)) found.newTests.push(undoing);
  }
  return found;
}

/** Null when the change to that file leaves the gate as it was. */
async function undoingOfEdit(
  comparison: Comparison,
  undoing: ChangedPath,
  scripts: CheckScripts,
): Promise<ChangedPath | null> {
  const { mirror, settings, before } = comparison;
  const { path } = undoing;
  if (reachesBeyondItsFolder(path)) return undoing;
  const isReadUnasked = isRunnerSetting(settings, path);
  if (!isAbsent(undoing)) {
    if (isReadUnasked || isTest(settings, path) || inScope([...scripts.paths], path)) return undoing;
  } else if (!isReadUnasked && !isManifest(path)) {
    return null;
  } else if ((await objectAt(mirror, before, posix.dirname(path)))?.type !== "tree") {
    // Settings in a new folder bear only on what is new too.
    return null;
  }
  if (isReadUnasked) return undoing;
  return isManifest(path) ? undoingInManifest(comparison, undoing, scripts) : null;
}

async function undoingInManifest(
  { mirror, ...trees }: Comparison,
  undoing: ChangedPath,
  scripts: CheckScripts,
): Promise<ChangedPath | null> {
  const { path } = undoing;
  const [before, after] = [await textAt(mirror, trees.before, path), await textAt(mirror, trees.after, path)];
  const restored = withEarlierCheckKeys(path, { before, after }, (script) => scripts.calls(script));
  if (restored === after) return null;
  if (restored === before || restored === null) return undoing;
  const { text: blob } = await mirror.git(["hash-object", "-w", "--stdin"], { input: restored });
  return { path, mode: "100644", blob };
}

function scriptsBefore(
  { mirror, settings, commands, before }: Comparison,
  undoings: readonly ChangedPath[],
): Promise<CheckScripts> {
  const edited = undoings.filter((entry) => !isAbsent(entry) && !isTest(settings, entry.path));
  const repository = {
    read: (path: string) => textAt(mirror, before, path),
    isTest: (path: string) => isTest(settings, path),
  };
  // A change that only adds files has edited no script.
  return CheckScripts.of(
    edited.length > 0 ? commands : [],
    repository,
    edited.flatMap(({ path }) => foldersAbove(path)),
  );
}

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

async function textAt(mirror: Mirror, tree: string, path: string): Promise<string | null> {
  const object = await objectAt(mirror, tree, path);
  return object?.type === "blob" ? new TextDecoder().decode(object.content) : null;
}

async function objectAt(mirror: Mirror, tree: string, path: string): Promise<{ type: string; content: Buffer } | null> {
  const input = encodeList([`${tree}:${path === "." ? "" : path}`]);
  const { bytes } = await mirror.git(["cat-file", "--batch", "-z"], { input, maxBytes: LONGEST_SCRIPT_BYTES });
  const start = bytes.indexOf("\n") + 1;
  const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(bytes.toString("latin1", 0, start)) ?? [];
  return type === undefined ? null : { type, content: bytes.subarray(start, start + Number(size)) };
}
