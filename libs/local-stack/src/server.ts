import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { Refusal } from "@laneway/domain";

export const LOOPBACK = "127.0.0.1";

const START_LIMIT_MS = 120_000;
const STOP_LIMIT_MS = 30_000;
const OUTPUT_KEPT_CHARS = 4000;
const PORT_TRIES = 5;

/**
 * Runs its arguments, and sends them each signal that it reads. The kernel closes its input when the parent dies,
 * however that happens, and so the server never outlives the parent.
 */
const TETHER = `
exec 9<&0
"$@" </dev/null 9<&- &
server=$!
{ while read -r signal; do kill -s "$signal" $server; done; kill -s INT $server; } <&9 >/dev/null 2>&1 &
relay=$!
wait $server
kill $relay 2>/dev/null
wait $relay 2>/dev/null
`;

export interface ServerProcess {
  /** Shuts down in good order. */
  stop(): Promise<void>;
  /** Ends the server as a crash would. */
  kill(): Promise<void>;
  /** Resolves to the end of the server's output, once it and all its children are gone. */
  exited: Promise<string>;
}

export interface LocalServer extends ServerProcess {
  /** Holds the credentials. */
  url: string;
  port: number;
}

interface ServerCommand extends Pick<SpawnOptions, "env" | "uid" | "gid"> {
  name: string;
  argv: string[];
  /** What the server prints once it takes connections. */
  ready: RegExp;
  /** Becomes the server's descriptor 3. */
  descriptor?: number;
}

export async function launch({ name, argv, ready, descriptor, ...options }: ServerCommand): Promise<ServerProcess> {
  // In a session of its own, Ctrl-C does not reach the server while its clients are still saving their work.
  const child = spawn("/bin/sh", ["-c", TETHER, "laneway-tether", ...argv], {
    ...options,
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "pipe", descriptor ?? "ignore"],
  });
  // A signal for a server that has gone has nowhere to go, and needs to go nowhere.
  child.stdin?.on("error", () => {});

  let output = "";
  const exited = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", () => resolve(output.trim()));
  });
  const isReady = new Promise<boolean>((resolve) => {
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      if (ready.test(output + text)) resolve(true);
      output = (output + text).slice(-OUTPUT_KEPT_CHARS);
    });
    void exited.then(() => resolve(false));
  });

  const signal = (which: "INT" | "KILL"): void => void child.stdin?.write(`${which}\n`);
  async function killUnless<Result>(work: Promise<Result>, limitMs: number): Promise<Result> {
    const timer = setTimeout(signal, limitMs, "KILL");
    return work.finally(() => clearTimeout(timer));
  }

  if (!(await killUnless(isReady, START_LIMIT_MS))) throw startFailure(name, await exited);
  return {
    exited,
    async stop() {
      signal("INT");
      await killUnless(exited, STOP_LIMIT_MS);
    },
    async kill() {
      signal("KILL");
      await exited;
    },
  };
}

export function startFailure(name: string, output: string): Refusal {
  return new Refusal("unavailable", {
    code: "stack.start_failed",
    message: `${name} did not start:\n${output}`,
    action: "Mend what it reports, or set LANEWAY_HOME to another folder.",
  });
}

/** Without a `port`, picks a free one, and another if some other program takes it first. */
export async function onPort<Result>(
  port: number | undefined,
  start: (port: number) => Promise<Result>,
): Promise<Result> {
  if (port) return start(port);
  for (let tries = 1; ; tries += 1) {
    try {
      return await start(await freePort());
    } catch (error) {
      if (tries === PORT_TRIES || !/address already in use/i.test(String(error))) throw error;
    }
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
