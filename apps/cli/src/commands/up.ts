import type { GatewayAddress } from "@laneway/client";
import { Refusal } from "@laneway/domain";
import { checkBeforeWork } from "../doctor/before-work.ts";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { consoleLink } from "../follow/console-link.ts";
import { aborted, interruption } from "../interruption.ts";
import { attachToStack } from "../stack/attach.ts";
import { SHUT_DOWN } from "../stack/channel.ts";
import { hostStack } from "../stack/host.ts";
import { lockForLife } from "../stack/lock.ts";
import { makeStackFolder, stackPaths } from "../stack/paths.ts";
import { indent, table } from "../terminal/layout.ts";
import { note, type OutputOptions, printResult, warn } from "../terminal/output.ts";

/** A watch's runs get the environment of the stack's host, which here is not the one that the user has given `up`. */
const NO_WATCHES =
  "Watches do not tick in this stack, since another command started it. To have them tick, run `laneway down`, " +
  "then `laneway up`, and resume the runs that `down` has paused.";

export default async function up(options: OutputOptions): Promise<ExitStatus> {
  await checkBeforeWork({ lands: false, alwaysLocal: true });
  const paths = stackPaths();
  makeStackFolder(paths);
  const stop = interruption();
  // A closed terminal stops the stack in good order too.
  process.on("SIGHUP", () => process.emit("SIGTERM"));

  function announce(address: GatewayAddress): void {
    const { url } = address;
    const link = consoleLink(address);
    const rows = table([
      ["Console", link],
      ["Gateway", url],
      ["Token", `in ${paths.address}`],
      ["Log", paths.log],
    ]);
    const text = ["The local stack is up until Ctrl-C or `laneway down`.", ...rows.map(indent)].join("\n");
    printResult(options, { url, console: link, token_file: paths.address, log: paths.log }, () => text);
  }

  if (lockForLife(paths.lock)) {
    void aborted(stop).then(() => note("Stopping, and saving the agents' work…"));
    const port = process.env.LANEWAY_PORT;
    await hostStack(paths, { resident: true, interrupted: "continue", port, stop, onReady: announce });
    if (!stop.aborted) note(SHUT_DOWN.message);
    return EXIT.done;
  }

  const { address, outdated, ticksWatches, lost, leave } = await attachToStack();
  if (outdated) {
    await leave();
    throw outdated;
  }
  note("Joined the stack that was already running. It stays until nothing else needs it.");
  if (ticksWatches === false) warn(NO_WATCHES);
  announce(address);
  await Promise.race([aborted(stop), aborted(lost)]);
  await leave();
  const wasShutDown = lost.reason instanceof Refusal && lost.reason.code === SHUT_DOWN.code;
  if (wasShutDown) note(SHUT_DOWN.message);
  else lost.throwIfAborted();
  return EXIT.done;
}
