import type { LookupAddress } from "node:dns";
import { Agent } from "node:http";
import { connect, type LookupFunction, type Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import { normalHost } from "@laneway/domain";
import { RequestError, Server, type PrepareRequestFunctionOpts, type PrepareRequestFunctionResult } from "proxy-chain";
import type { ProxyMetrics } from "../metrics.ts";
import { upstreamProxyFor, type NetworkVariables } from "../upstream.ts";
import { bareHost } from "./address-class.ts";
import type { Admission, Blocked, Destination, HostFilter } from "./host-filter.ts";

const LONGEST_HOST_CHARS = 253;

export interface HostProxyOptions {
  filter: HostFilter;
  variables: NetworkVariables;
  metrics: ProxyMetrics;
  /** Returns what the program is told. */
  onBlocked(blocked: Blocked): string;
}

/** A confined lane's way out. It does not look into what it carries. */
export class HostProxy {
  readonly #server = new Server({ authRealm: "Laneway", prepareRequestFunction: (request) => this.#prepare(request) });
  /** Its own, so that no connection which was admitted for one lane is used again by another. */
  readonly #agent = new Agent({ keepAlive: true });
  readonly #carried = new Set<Socket>();

  constructor(private readonly options: HostProxyOptions) {}

  /** For a connection that speaks to an HTTP proxy. */
  serve(socket: Socket): void {
    this.#server.server.emit("connection", socket);
  }

  /** For a connection that is meant for one destination, whatever its protocol. */
  async carry(socket: Socket, destination: Destination): Promise<void> {
    this.#carried.add(socket);
    socket.on("error", () => undefined).on("close", () => this.#carried.delete(socket));
    const admission = await this.#admit(destination);
    if ("blocked" in admission) {
      this.options.onBlocked(admission.blocked);
      return void socket.destroy();
    }
    const { host, port } = destination;
    const far = connect({
      host: bareHost(host),
      port,
      lookup: only(admission.addresses),
      allowHalfOpen: true,
      noDelay: true,
    });
    await Promise.all([pipeline(socket, far), pipeline(far, socket)]).catch(() => undefined);
    socket.destroy();
    far.destroy();
  }

  close(): void {
    this.#server.closeConnections();
    this.#agent.destroy();
    for (const socket of this.#carried) socket.destroy();
  }

  async #prepare({
    request,
    hostname,
    port,
    isHttp,
  }: PrepareRequestFunctionOpts): Promise<PrepareRequestFunctionResult> {
    const host = normalHost(hostname);
    // No client sends a log-in in the address, and the library would throw, uncaught, on one that is badly encoded.
    const url = isHttp ? new URL(request.url ?? "") : null;
    const hasLogIn = Boolean(url?.username || url?.password);
    if (host === null || host.length > LONGEST_HOST_CHARS || hasLogIn)
      throw new RequestError("That is not a host's address.\n", 400);

    const admission = await this.#admit({ host, port });
    if ("blocked" in admission) throw new RequestError(`${this.options.onBlocked(admission.blocked)}\n`, 403);
    const upstreamProxyUrl = upstreamProxyFor({ host, port, isPlainHttp: isHttp }, this.options.variables);
    // Behind a company's proxy, only that may be able to resolve a name.
    if (upstreamProxyUrl !== null) return { upstreamProxyUrl };
    if (admission.addresses.length === 0) throw new RequestError(`${host} cannot be resolved.\n`, 502);
    // The library types this as all of `dns.lookup`, and hands it to a socket, which takes a `LookupFunction`.
    const dnsLookup = only(admission.addresses) as PrepareRequestFunctionResult["dnsLookup"];
    return { dnsLookup, httpAgent: this.#agent };
  }

  async #admit(destination: Destination): Promise<Admission> {
    const admission = await this.options.filter.admit(destination);
    this.options.metrics.countHostCheck("blocked" in admission ? "blocked" : "allowed");
    return admission;
  }
}

/** A second look-up could give another address than the one that was judged. */
function only(addresses: LookupAddress[]): LookupFunction {
  return (name, { all }, answer) => {
    const [first] = addresses;
    // A socket that is answered at once, and then fails at once, has nobody listening for its error yet.
    setImmediate(() => {
      if (first === undefined) answer(new Error(`${name} cannot be resolved.`), []);
      else if (all) answer(null, addresses);
      else answer(null, first.address, first.family);
    });
  };
}
