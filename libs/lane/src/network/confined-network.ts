import type { Socket } from "node:net";
import { LaneFailure, normalHost } from "@laneway/domain";
import { PrivateNetwork, type Listener } from "@laneway/process";
import { HostFilter, HostProxy, type Destination } from "@laneway/proxy";
import { messageOf } from "@laneway/runtime";
import type { LaneContext } from "../lane.ts";
import type { Variables } from "../toolchains/shell-variables.ts";
import { patternsOf, planNetworkEnv } from "./confinement.ts";
import type { LaneNetwork, Undo } from "./lane-network.ts";
import { throughProxy } from "./proxy-variables.ts";

/** Above the ports that Linux hands out by itself, and those that servers favour. */
const HOST_PROXY_PORT = 61_080;
const KEY_PROXY_PORT = 61_081;

const refuse = (socket: Socket): void => void socket.destroy();

/** A lane's own network. Its only ways out are sockets on its loopback that the worker listens on. */
export class ConfinedNetwork implements LaneNetwork {
  readonly #filter: HostFilter;
  readonly #proxy: HostProxy;
  /** The addresses on the lane's loopback that lead to the same address on the machine's. */
  readonly #passages = new Set<string>();
  #onKeyConnection = refuse;
  #namespace: PrivateNetwork | undefined;

  private constructor(lane: LaneContext, hosts: readonly string[]) {
    this.#filter = new HostFilter(patternsOf(hosts));
    this.#proxy = new HostProxy({
      filter: this.#filter,
      variables: { ...lane.worker.settings.env, ...planNetworkEnv(lane) },
      metrics: lane.worker.proxyMetrics,
      onBlocked: (blocked) => lane.blockedHosts.record(lane, blocked),
    });
  }

  static async open(lane: LaneContext, hosts: readonly string[]): Promise<ConfinedNetwork> {
    const network = new ConfinedNetwork(lane, hosts);
    const withPorts = patternsOf(hosts).flatMap(({ host, port }) => (port === null ? [] : [{ host, port }]));
    network.#namespace = await PrivateNetwork.open(lane.worker.sandbox, [
      { host: "127.0.0.1", port: HOST_PROXY_PORT, onConnection: (socket) => network.#proxy.serve(socket) },
      { host: "127.0.0.1", port: KEY_PROXY_PORT, onConnection: (socket) => network.#onKeyConnection(socket) },
      ...network.#newPassagesTo(withPorts),
    ]).catch((error: unknown) => {
      throw new LaneFailure({ code: "worker.failed", message: `Cannot make the lane's network: ${messageOf(error)}` });
    });
    return network;
  }

  get namespace(): PrivateNetwork {
    if (this.#namespace === undefined) throw new Error("The lane's network is not open yet.");
    return this.#namespace;
  }

  environment(env: Variables): Variables {
    return throughProxy(env, HOST_PROXY_PORT);
  }

  listen(onConnection: (socket: Socket) => void): Promise<{ port: number; close: Undo }> {
    this.#onKeyConnection = onConnection;
    return Promise.resolve({ port: KEY_PROXY_PORT, close: () => void (this.#onKeyConnection = refuse) });
  }

  async allowProviders(urls: readonly string[]): Promise<Undo> {
    const providers = urls.filter((url) => URL.canParse(url)).map((url) => destinationOf(new URL(url)));
    await this.namespace.listen(this.#newPassagesTo(providers));
    return this.#filter.allowProviders(providers);
  }

  expose(port: number): Promise<Undo> {
    return this.namespace.expose(port);
  }

  close(): void {
    this.namespace.close();
    this.#proxy.close();
  }

  /** Programs use no proxy for loopback, which is the lane's own. So a server on the machine's gets its port there. */
  #newPassagesTo(destinations: readonly Destination[]): Listener[] {
    // Of `localhost` and 127.0.0.1 at one port, it is the address that the filter admits.
    const addressesFirst = destinations.toSorted(
      (a, b) => Number(a.host === "localhost") - Number(b.host === "localhost"),
    );
    const passages: Listener[] = [];
    for (const destination of addressesFirst) {
      const host = loopbackAddressOf(destination.host);
      const address = `${host} ${destination.port}`;
      if (host === null || this.#passages.has(address)) continue;
      this.#passages.add(address);
      passages.push({
        host,
        port: destination.port,
        onConnection: (socket) => void this.#proxy.carry(socket, destination),
      });
    }
    return passages;
  }
}

function loopbackAddressOf(host: string): string | null {
  if (host === "localhost") return "127.0.0.1";
  if (host === "[::1]") return "::1";
  return /^127(\.\d+){3}$/.test(host) ? host : null;
}

function destinationOf({ protocol, hostname, port }: URL): Destination {
  return { host: normalHost(hostname) ?? hostname, port: Number(port || (protocol === "http:" ? 80 : 443)) };
}
