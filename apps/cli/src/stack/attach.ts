import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, realpathSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { GatewayAddress } from "@laneway/client";
import { Refusal } from "@laneway/domain";
import { SHELL_SETTINGS } from "@laneway/runtime";
import { note, stderrColors, warn } from "../terminal/output.ts";
import { type CommandMessage, connectTo, type Greeting, type HostMessage, type ToHost } from "./channel.ts";
import { makeStackFolder, type StackPaths, stackPaths } from "./paths.ts";
import { stackSettings, withoutAddresses } from "./settings.ts";
import { isOlder, stackOutdated } from "./version.ts";

const POLL_MS = 20;
const SLOW_MS = 5000;
/** A first start may have to download Postgres. */
const START_LIMIT_MS = 15 * 60_000;
const LISTEN_LIMIT_MS = 60_000;
const LEAVE_LIMIT_MS = 120_000;

export interface Attachment {
  address: GatewayAddress;
  /** Set for a stack that an older Laneway runs. It must be asked to change nothing. */
  outdated: Refusal | null;
  /** Undefined if the host does not say. */
  ticksWatches: boolean | undefined;
  /** Resolves once the host has taken note, or has gone. */
  ask: (message: Extract<CommandMessage, { type: "submitting" | "lend_shell" }>) => Promise<void>;
  tell: (message: Extract<CommandMessage, { type: "submitted" }>) => void;
  /** Aborts, with a `Refusal`, if the stack goes away unasked. */
  lost: AbortSignal;
  answerFor: (run: string | null) => void;
  /** If nothing else needs the stack, resolves once all its processes are gone. */
  leave: () => Promise<void>;
  /** Stops the stack, whatever else needs it. Resolves once all its processes are gone. */
  stop: () => Promise<void>;
}

/** Joins the stack in LANEWAY_HOME, and starts it if there is none. */
export async function attachToStack(): Promise<Attachment> {
  const paths = stackPaths();
  makeStackFolder(paths);
  const slow = noteIfSlow(paths);
  try {
    for (let tries = 1; tries <= 3; tries += 1) {
      const host = await reachHost(paths);
      const greeting = await within(START_LIMIT_MS, host.receive(), paths);
      if (greeting?.type === "ready") {
        warnOfIgnoredSettings(greeting.settings);
        return attachment(host, greeting, paths);
      }
      if (greeting?.type === "failed") {
        await within(LEAVE_LIMIT_MS, host.receive(), paths);
        throw new Refusal(greeting.kind, greeting.reason);
      }
      // That stack was stopping, and now it is gone.
    }
    throw crashed(paths);
  } finally {
    clearTimeout(slow);
  }
}

/** Joins the stack if there is one. One that is starting is waited for, and one that is stopping is waited out. */
export async function attachIfRunning(): Promise<Attachment | null> {
  const paths = stackPaths();
  const host = await connectTo(paths.socket);
  if (!host) return null;
  const slow = noteIfSlow(paths);
  try {
    const greeting = await within(START_LIMIT_MS, host.receive(), paths);
    if (greeting?.type === "ready") return attachment(host, greeting, paths);
    await within(LEAVE_LIMIT_MS, hostEnded(host), paths);
    return null;
  } finally {
    clearTimeout(slow);
  }
}

function noteIfSlow({ log }: StackPaths): NodeJS.Timeout {
  return setTimeout(() => note(stderrColors.dim(`Waiting for the local stack; its log is ${log}`)), SLOW_MS);
}

/** Of daemons that start together, one gets the lock and the others exit quietly. */
async function reachHost(paths: StackPaths): Promise<ToHost> {
  let daemon: ChildProcess | undefined;
  for (const deadline = performance.now() + LISTEN_LIMIT_MS; performance.now() < deadline; await sleep(POLL_MS)) {
    const host = await connectTo(paths.socket);
    if (host) return host;
    if (daemon?.exitCode || daemon?.signalCode) throw crashed(paths);
    if (!daemon || daemon.exitCode === 0) daemon = spawnDaemon(paths);
  }
  throw unresponsive(paths);
}

function spawnDaemon({ home, log }: StackPaths): ChildProcess {
  const output = openSync(log, "a", 0o600);
  const daemon = spawn(process.execPath, [realpathSync(process.argv[1] ?? ""), "daemon"], {
    cwd: home,
    env: { ...withoutAddresses(process.env), ...stackSettings(process.env), LANEWAY_HOME: home },
    detached: true,
    stdio: ["ignore", output, output],
  });
  closeSync(output);
  return daemon;
}

function attachment(host: ToHost, { address, version, ticksWatches }: Greeting, paths: StackPaths): Attachment {
  const lost = new AbortController();
  let isLeaving = false;
  const unanswered: (() => void)[] = [];
  const parted = lastWord(host, () => unanswered.shift()?.()).then((message) => {
    if (!isLeaving) lost.abort(message?.type === "failed" ? new Refusal(message.kind, message.reason) : stackStopped());
  });
  return {
    address,
    outdated: isOlder(version) ? stackOutdated() : null,
    ticksWatches,
    ask(message) {
      const noted = new Promise<void>((resolve) => unanswered.push(resolve));
      host.send(message);
      return within(LISTEN_LIMIT_MS, Promise.race([noted, parted]), paths);
    },
    tell: (message) => host.send(message),
    lost: lost.signal,
    answerFor: (run) => host.send({ type: "answer_for", run }),
    leave() {
      isLeaving = true;
      host.send({ type: "leave" });
      return within(LEAVE_LIMIT_MS, parted, paths);
    },
    stop() {
      isLeaving = true;
      if (isOlder(version)) signalHost(paths, address);
      else host.send({ type: "stop" });
      return within(
        LEAVE_LIMIT_MS,
        parted.then(() => hostEnded(host)),
        paths,
      );
    },
  };
}

/** An older host may not know `stop`, but every one stops in good order on SIGTERM. */
function signalHost(paths: StackPaths, { token }: GatewayAddress): void {
  try {
    const published = JSON.parse(readFileSync(paths.address, "utf8")) as GatewayAddress & { pid: number };
    if (published.token === token) process.kill(published.pid, "SIGTERM");
  } catch (error) {
    // A host that is stopping already has removed the file, or is gone.
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ENOENT" && code !== "ESRCH") throw error;
  }
}

/** The host's sockets close as its process ends, which is after all that it has started. */
async function hostEnded(host: ToHost): Promise<void> {
  while ((await host.receive()) !== undefined);
}

/** The host's answer to `leave`, or why it fails. */
async function lastWord(host: ToHost, onNoted: () => void): Promise<HostMessage | undefined> {
  for (;;) {
    const message = await host.receive();
    if (message?.type !== "noted") return message;
    onNoted();
  }
}

function warnOfIgnoredSettings(theirs: Record<string, string>): void {
  const ignored = Object.entries(stackSettings(process.env)).filter(
    ([name, value]) => theirs[name] !== value && !SHELL_SETTINGS.includes(name),
  );
  if (ignored.length === 0) return;
  const names = ignored.map(([name]) => name).join(", ");
  warn(`The local stack was already running, and keeps the settings that it started with. Not applied: ${names}.`);
}

async function within<Result>(limitMs: number, work: Promise<Result>, paths: StackPaths): Promise<Result> {
  const late = sleep(limitMs, undefined, { ref: false }).then(() => Promise.reject(unresponsive(paths)));
  return Promise.race([work, late]);
}

function unresponsive({ log }: StackPaths): Refusal {
  return new Refusal("unavailable", {
    code: "stack.unresponsive",
    message: "The local stack does not answer.",
    action: `Read ${log}, which names its process. Killing that process loses no saved work.`,
  });
}

function crashed({ log }: StackPaths): Refusal {
  const tail = readFileSync(log, "utf8").trimEnd().split("\n").slice(-15).join("\n");
  const message = `The local stack stopped as it was starting. Its log ends:\n${tail}`;
  return new Refusal("unavailable", { code: "stack.start_failed", message, action: `The rest is in ${log}.` });
}

export function stackStopped(): Refusal {
  return new Refusal("unavailable", {
    code: "stack.stopped",
    message: `The local stack has stopped. Its log is ${stackPaths().log}.`,
    action: "`laneway status` lists the runs, and `laneway resume RUN` carries one on from its saved work.",
  });
}
