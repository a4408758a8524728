import { EXIT, type ExitStatus } from "../exit-status.ts";
import { interruption } from "../interruption.ts";
import { hostStack } from "../stack/host.ts";
import { lockForLife } from "../stack/lock.ts";
import { makeStackFolder, stackPaths } from "../stack/paths.ts";

/** The local stack in the background, for as long as it is needed. Other commands start this one. */
export default async function daemon(): Promise<ExitStatus> {
  const paths = stackPaths();
  makeStackFolder(paths);
  if (lockForLife(paths.lock)) await hostStack(paths, { resident: false, interrupted: "pause", stop: interruption() });
  return EXIT.done;
}
