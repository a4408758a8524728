import { setTimeout as sleep } from "node:timers/promises";
import { Client, type GatewayAddress } from "@laneway/client";
import { Refusal } from "@laneway/domain";
import { endWatchdog } from "@laneway/process";
import { createLogger, RunShells } from "@laneway/runtime";
import { endLauncher } from "@laneway/workspace";
import { asRefusal } from "../failure.ts";
import { aborted } from "../interruption.ts";
import { activityProbe, pauseIfWorking } from "./activity.ts";
import { AttachedCommands } from "./attached-commands.ts";
import { listenAt } from "./channel.ts";
import { boundLog } from "./log.ts";
import type { StackPaths } from "./paths.ts";
import { type StackOptions, startStack } from "./services.ts";
import { stackSettings } from "./settings.ts";
import { Teardown } from "./teardown.ts";
import { OWN_VERSION } from "./version.ts";

const REVIEW_MS = 1000;
const FIRST_COMMAND_LIMIT_MS = 10_000;

interface HostOptions extends StackOptions {
  stop: AbortSignal;
  onReady?: (address: GatewayAddress) => void;
}

/** Runs the local stack in this process, which must hold its lock, and must exit afterwards. */
export async function hostStack(paths: StackPaths, options: HostOptions): Promise<void> {
  const { resident, stop, onReady } = options;
  boundLog(paths.log);
  const logger = createLogger("stack", process.env, paths.log);
  const onError = (err: unknown): void => logger.error({ err }, "the local stack met an error");
  const shells = new RunShells();
  const commands = new AttachedCommands(shells);
  const teardown = new Teardown();

  const arrived = new AbortController();
  await listenAt(paths.socket, (command) => {
    commands.admit(command);
    arrived.abort();
  });
  // Starting only once a command is attached means that there is always one to tell of a failure.
  if (!resident) {
    await Promise.race([aborted(arrived.signal), sleep(FIRST_COMMAND_LIMIT_MS)]);
    if (!arrived.signal.aborted) return;
  }

  try {
    logger.info("starting the local stack");
    const { address, serverExited } = await startStack(paths, options, shells, teardown);
    const client = new Client(address);
    commands.open({
      greeting: {
        type: "ready",
        address,
        settings: stackSettings(process.env),
        version: OWN_VERSION,
        ticksWatches: resident,
      },
      pause: async (run) => pauseIfWorking(client, await client.run(run)),
      isNeeded: resident ? async () => true : activityProbe(client),
      onError,
    });
    onReady?.(address);
    await Promise.race([aborted(stop), reviewUntilDeserted(commands), serverExited.then(serverDied)]);
  } catch (error) {
    onError(error);
    const { kind, reason } = asRefusal(error);
    commands.tellAll({ type: "failed", kind, reason });
    throw error;
  } finally {
    commands.close();
    await teardown.run(onError);
    await Promise.all([endWatchdog(), endLauncher()]);
    logger.info("stopped the local stack");
  }
}

/** Runs that no command follows end on their own, and only asking shows it. */
async function reviewUntilDeserted(commands: AttachedCommands): Promise<void> {
  const timer = setInterval(() => void commands.review(), REVIEW_MS);
  await aborted(commands.deserted);
  clearInterval(timer);
}

function serverDied(output: string): never {
  throw new Refusal("unavailable", {
    code: "stack.stopped",
    message: `A server of the local stack has exited:\n${output}`,
    action: "`laneway resume RUN` carries a run on from its saved work.",
  });
}
