import { once } from "node:events";
import { mkdtemp, rm, symlink, unlink } from "node:fs/promises";
import { connect, createServer, type Socket } from "node:net";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { GatewayAddress } from "@laneway/client";
import type { RefusalText, RefusalKind } from "@laneway/domain";
import type { Environment } from "@laneway/runtime";
import type { StackVersion } from "./version.ts";

/** A socket's path must fit in 104 bytes on macOS and 108 on Linux. Node cuts a longer one short. */
const LONGEST_SOCKET_PATH = 100;

export type CommandMessage =
  | { type: "answer_for"; run: string | null }
  /** The command is about to submit a run. The host answers `noted`, and holds new runs' lanes until `submitted`. */
  | { type: "submitting" }
  /** The run is null if the submission has failed. */
  | { type: "submitted"; run: string | null; shell: Environment }
  /** The command is about to set a run going again. The host answers `noted`. */
  | { type: "lend_shell"; run: string; shell: Environment; replace: boolean }
  /** Stops the stack, whoever else is attached. */
  | { type: "stop" }
  | { type: "leave" };

export interface Greeting {
  type: "ready";
  address: GatewayAddress;
  settings: Record<string, string>;
  /** The first release sends none. */
  version?: StackVersion;
  /** A host that sends none may or may not tick them. */
  ticksWatches?: boolean;
}

/** A stack that is stopping says nothing, except for `failed` to those that it leaves behind. Its sockets close as its process ends. */
export type HostMessage =
  | Greeting
  | { type: "noted" }
  | { type: "failed"; kind: RefusalKind; reason: RefusalText }
  | { type: "staying" };

/** What the attached commands are told when one of them has asked the stack to stop. */
export const SHUT_DOWN: RefusalText = {
  code: "stack.shut_down",
  message: "The local stack was stopped with `laneway down`.",
  action: "`laneway status` lists the runs, and `laneway resume RUN` carries one on from its saved work.",
};

/** Lines of JSON between a command and the stack's host. */
export class Channel<Incoming, Outgoing> {
  readonly #socket: Socket;
  readonly #lines: AsyncIterator<string>;

  constructor(socket: Socket) {
    this.#socket = socket;
    this.#lines = createInterface({ input: socket })[Symbol.asyncIterator]();
    // `receive` reports a broken connection as a closed one.
    socket.on("error", () => {});
  }

  send(message: Outgoing): void {
    this.#socket.write(`${JSON.stringify(message)}\n`);
  }

  /** The next message, or undefined once the other side is gone. */
  async receive(): Promise<Incoming | undefined> {
    try {
      const line = await this.#lines.next();
      return line.done ? undefined : (JSON.parse(line.value) as Incoming);
    } catch {
      return undefined;
    }
  }

  close(): void {
    this.#socket.end();
  }
}

export type ToHost = Channel<HostMessage, CommandMessage>;
export type ToCommand = Channel<CommandMessage, HostMessage>;

/** Only the holder of the stack's lock may listen, so a socket that is already there is a dead host's. */
export async function listenAt(path: string, accept: (command: ToCommand) => void): Promise<void> {
  // Not `rm`, which calls lstat: after a stat of a socket, Node's module loader stops resolving pnpm's links.
  await unlink(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  const server = createServer((socket) => accept(new Channel(socket)));
  await byShortPath(path, (short) => once(server.listen(short), "listening"));
}

/** Undefined when no host is listening. */
export function connectTo(path: string): Promise<ToHost | undefined> {
  return byShortPath(path, async (short) => {
    const socket = connect(short);
    try {
      await once(socket, "connect");
      return new Channel<HostMessage, CommandMessage>(socket);
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (["ENOENT", "ECONNREFUSED", "ECONNRESET", "EAGAIN"].includes(code)) return undefined;
      throw error;
    }
  });
}

async function byShortPath<Result>(path: string, use: (short: string) => Promise<Result>): Promise<Result> {
  if (Buffer.byteLength(path) <= LONGEST_SOCKET_PATH) return use(path);
  const scratch = await mkdtemp("/tmp/laneway-");
  try {
    await symlink(dirname(path), join(scratch, "stack"));
    return await use(join(scratch, "stack", basename(path)));
  } finally {
    await rm(scratch, { recursive: true });
  }
}
