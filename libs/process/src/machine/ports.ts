import { randomInt } from "node:crypto";
import { readFile } from "node:fs/promises";
import { errorCode } from "../error-code.ts";
import { type Release, tryClaim, tryListen } from "./claim.ts";

export type PortBlock = { first: number; release(): Promise<void> };

/** Above the ports that development servers favour, and below Kubernetes' node ports. */
const FIRST_PORT = 10_000;
const END_PORT = 30_000;
/** Ports are claimed in aligned cells, so that blocks of different sizes cannot overlap. */
const CELL_PORTS = 10;
const MAX_COUNT = 1000;

/** On macOS, unlike Linux, a listener on all addresses does not keep another off the loopback. */
const PROBED_HOSTS = process.platform === "linux" ? ["127.0.0.1", "::1"] : ["127.0.0.1", "::1", "0.0.0.0", "::"];

/** Reserves `count` free ports in a row against every Laneway process here, until released or this one dies. */
export async function reservePorts(count: number): Promise<PortBlock> {
  if (!Number.isInteger(count) || count < 1 || count > MAX_COUNT) {
    throw new RangeError(`Cannot reserve ${count} ports: ask for 1 to ${MAX_COUNT}.`);
  }
  const end = await endOfRange();
  const stride = Math.ceil(count / CELL_PORTS) * CELL_PORTS;
  const blocks = Math.floor((end - FIRST_PORT) / stride);
  const offset = randomInt(blocks);
  for (let tried = 0; tried < blocks; tried++) {
    const block = await tryReservePorts(FIRST_PORT + ((offset + tried) % blocks) * stride, count);
    if (block) return block;
  }
  throw new Error(
    `No ${count} ports in a row are free from ${FIRST_PORT} to ${end - 1}. Run fewer slots on this machine.`,
  );
}

/** The kernel gives ephemeral ports to any outgoing connection. Where it may give all, none is safer than another. */
async function endOfRange(): Promise<number> {
  const firstEphemeral = Number.parseInt(
    await readFile("/proc/sys/net/ipv4/ip_local_port_range", "utf8").catch(() => ""),
  );
  return firstEphemeral >= FIRST_PORT + MAX_COUNT ? Math.min(firstEphemeral, END_PORT) : END_PORT;
}

/** That very block, unless another holds it or a port in it is in use. `first` is one that `reservePorts` gave. */
export async function tryReservePorts(first: number, count: number): Promise<PortBlock | undefined> {
  const claims: Release[] = [];
  const release = async (): Promise<void> => {
    await Promise.all(claims.splice(0).map((releaseClaim) => releaseClaim()));
  };
  let reserved = false;
  try {
    for (let cell = first; cell < first + count; cell += CELL_PORTS) {
      const claim = await tryClaim(`ports:${cell}`);
      if (!claim) return undefined;
      claims.push(claim);
    }
    for (let port = first; port < first + count; port++) {
      if (!(await isFree(port))) return undefined;
    }
    reserved = true;
    return { first, release };
  } finally {
    if (!reserved) await release();
  }
}

async function isFree(port: number): Promise<boolean> {
  for (const host of PROBED_HOSTS) {
    try {
      const close = await tryListen({ host, port });
      if (!close) return false;
      await close();
    } catch (error) {
      const lacksAddress = ["EADDRNOTAVAIL", "EAFNOSUPPORT"].includes(errorCode(error) ?? "");
      if (!lacksAddress) throw error;
    }
  }
  return true;
}
