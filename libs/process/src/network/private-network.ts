import { spawn, type ChildProcess } from "node:child_process";
import { on, once } from "node:events";
import { closeSync, openSync, readlinkSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { text } from "node:stream/consumers";
import { findProgram } from "../sandbox/needed-paths.ts";
import type { Sandbox } from "../sandbox/open-sandbox.ts";
import { LISTEN_SCRIPT, RELAY_SCRIPT } from "./helper-scripts.ts";

const HELPER_START_MS = 30_000;
const FIRST_UNPRIVILEGED_PORT = 1024;
/** So that one lane cannot use up the worker's file descriptors. */
const MOST_CONNECTIONS = 1024;

/** An address inside the network, whose connections this process takes. */
export interface Listener {
  host: string;
  port: number;
  onConnection(socket: Socket): void;
}

/**
 * A network with nothing but its own loopback, which any number of sandboxed programs can share. No process lives
 * there to keep it or to relay for it: this one holds the namespace open, and the sockets that listen inside.
 */
export class PrivateNetwork {
  readonly #namespaces = new Map<"user" | "net", number>();
  readonly #servers: Server[] = [];
  readonly #relays: ChildProcess[] = [];

  private constructor(private readonly nsenter: string) {}

  /** Rejects with the cause if this machine cannot make one. */
  static async open(sandbox: Sandbox, listeners: readonly [Listener, ...Listener[]]): Promise<PrivateNetwork> {
    if (sandbox.kind !== "bubblewrap") throw new Error(sandbox.why);
    const nsenter = findProgram("nsenter", `/usr/bin:/bin:${process.env.PATH}`);
    if (nsenter === undefined) throw new Error("nsenter, which is a part of util-linux, is not on PATH");
    const network = new PrivateNetwork(nsenter);
    const hasLowPort = listeners.some(({ port }) => port < FIRST_UNPRIVILEGED_PORT);
    const capabilities = hasLowPort ? ["--cap-add", "CAP_NET_BIND_SERVICE"] : [];
    // With `--dev`, bubblewrap would make a second user namespace, from which the network could not be entered.
    const options = ["--unshare-net", "--die-with-parent", "--dev-bind", "/", "/", ...capabilities];
    try {
      await network.#listenThrough([sandbox.program, ...options, "--"], listeners);
    } catch (error) {
      network.close();
      throw error;
    }
    return network;
  }

  /** Goes before a command that is to run inside. */
  get entrance(): [string, ...string[]] {
    if (!this.#namespaces.has("net")) throw new Error("The lane's network has been closed.");
    const options = [...this.#namespaces].map(([kind, fd]) => `--${kind}=/proc/${process.pid}/fd/${fd}`);
    return [this.nsenter, ...options, "--preserve-credentials", "--"];
  }

  async listen(listeners: readonly Listener[]): Promise<void> {
    if (listeners.length > 0) await this.#listenThrough(this.entrance, listeners);
  }

  /** Makes a port on the network's loopback reachable at the same port of the machine's, until the returned function is called. */
  async expose(port: number): Promise<() => void> {
    const server = createServer();
    await once(server.listen(port, "127.0.0.1"), "listening");
    try {
      const relay = startHelper(this.entrance, RELAY_SCRIPT, String(port));
      this.#relays.push(relay.child);
      relay.child.send("listen", server, () => undefined);
      await Promise.race([once(relay.child, "message"), relay.failed]);
      return () => void relay.child.kill();
    } finally {
      server.close();
    }
  }

  /** Call it once no program runs inside any more. Connections that are open are their listeners' to end. */
  close(): void {
    for (const relay of this.#relays.splice(0)) relay.kill();
    for (const server of this.#servers.splice(0)) server.close();
    for (const fd of this.#namespaces.values()) closeSync(fd);
    this.#namespaces.clear();
  }

  async #listenThrough(launcher: readonly string[], listeners: readonly Listener[]): Promise<void> {
    const addresses = listeners.map(({ host, port }) => ({ host, port }));
    const { child, failed } = startHelper(launcher, LISTEN_SCRIPT, JSON.stringify(addresses));
    const messages = on(child, "message", { signal: AbortSignal.timeout(HELPER_START_MS) });
    try {
      for (let waiting = listeners.length; waiting > 0; waiting -= 1) {
        const { value } = await Promise.race([messages.next(), failed]);
        const [{ index, pid }, socket] = value as [{ index: number; pid: number }, Server];
        if (this.#namespaces.size === 0) this.#holdNamespacesOf(pid);
        const server = createServer({ allowHalfOpen: true, noDelay: true }, (each) =>
          listeners[index]?.onConnection(each),
        );
        server.maxConnections = MOST_CONNECTIONS;
        this.#servers.push(server.on("error", () => undefined).listen(socket));
      }
    } finally {
      await messages.return?.();
      // For as long as the helper lives, it could take a connection that is meant for this process.
      if (child.connected) child.disconnect();
      await failed.catch(() => undefined);
    }
  }

  /** For root, bubblewrap makes no user namespace. */
  #holdNamespacesOf(pid: number): void {
    for (const kind of ["user", "net"] as const) {
      const path = `/proc/${pid}/ns/${kind}`;
      if (readlinkSync(path) !== readlinkSync(`/proc/self/ns/${kind}`)) this.#namespaces.set(kind, openSync(path, "r"));
    }
  }
}

/** `failed` rejects when the helper has ended, with what it has said. */
function startHelper(
  [program = "", ...options]: readonly string[],
  script: string,
  argument: string,
): { child: ChildProcess; failed: Promise<never> } {
  const child = spawn(program, [...options, process.execPath, "--eval", script, argument], {
    cwd: "/",
    env: {},
    // Otherwise Ctrl-C in the terminal would reach it.
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const failed = Promise.all([child.stderr ? text(child.stderr) : "", once(child, "exit")]).then(([complaint]) => {
    throw new Error(complaint.trim() || "its helper ended without a word");
  });
  failed.catch(() => undefined);
  return { child, failed };
}
