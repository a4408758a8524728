import type { Failure } from "@laneway/domain";
import { changedPaths, SUBMODULE_MODE, type ChangedPath, type Mirror } from "@laneway/workspace";

/** Files that are kept out of what is pushed, and what the builder is told about them. */
export interface Withheld {
  paths: string[];
  failure: Failure;
}

export const WHERE_THE_FILES_ARE =
  "If you find the files as you left them, mend them. If not, this is another machine, and they are as last saved.";

const DELETED = /^0+$/;

/** The files and links that the change adds or alters. */
export async function writtenFiles(mirror: Mirror, from: string, to: string): Promise<ChangedPath[]> {
  const changed = await changedPaths(mirror, from, to);
  return changed.filter(({ mode }) => !DELETED.test(mode) && mode !== SUBMODULE_MODE);
}
