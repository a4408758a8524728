import { createHash } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { createServer, type ListenOptions } from "node:net";
import { errorCode } from "../error-code.ts";

export type Release = () => Promise<void>;

/** Versions of Node differ in whether they pad an abstract address, so ours fill it. */
const SOCKET_ADDRESS_BYTES = 108;
/** From the fcntl.h of macOS and the BSDs; Node does not export it. */
const O_EXLOCK = 0x20;

/**
 * Takes a name for the whole machine, or gives undefined if it is taken. The kernel holds the claim, so it
 * ends with its process and is never stale. On Linux the "machine" is the network namespace, as for ports.
 */
export function tryClaim(name: string): Promise<Release | undefined> {
  const id = `laneway-${createHash("sha256").update(name).digest("hex")}`;
  return process.platform === "linux"
    ? tryListen({ path: `\0${id}`.padEnd(SOCKET_ADDRESS_BYTES, "-") })
    : tryLockFile(`/tmp/${id}.lock`);
}

export async function tryListen(address: ListenOptions): Promise<Release | undefined> {
  const server = createServer((socket) => socket.destroy());
  try {
    await once(server.listen({ ...address, exclusive: true }), "listening");
  } catch (error) {
    if (errorCode(error) === "EADDRINUSE") return undefined;
    throw error;
  }
  server.unref();
  return () => new Promise((resolve) => server.close(() => resolve()));
}

async function tryLockFile(path: string): Promise<Release | undefined> {
  const { O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_RDONLY } = constants;
  try {
    const file = await open(path, O_RDONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_EXLOCK, 0o444);
    return () => file.close();
  } catch (error) {
    if (errorCode(error) === "EAGAIN") return undefined;
    throw error;
  }
}
