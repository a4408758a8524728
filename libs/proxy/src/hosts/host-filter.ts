import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { networkInterfaces } from "node:os";
import { coversHost, normalHost, type HostPattern } from "@laneway/domain";
import { bareHost, classOfAddress, type AddressClass } from "./address-class.ts";

export interface Destination {
  /** As `normalHost` writes it. */
  host: string;
  port: number;
}

export interface Blocked extends Destination {
  /** Set if the name is listed, but leads to an address of this kind that is not. */
  leadsTo?: { address: string; kind: AddressClass };
}

/** `addresses` are the only ones to connect to. They are none if the name cannot be resolved here. */
export type Admission = { addresses: LookupAddress[] } | { blocked: Blocked };

export type Resolver = (name: string) => Promise<LookupAddress[]>;

const systemResolver: Resolver = (name) => lookup(name, { all: true });

/** Decides which hosts one lane may reach. */
export class HostFilter {
  readonly #providers = new Set<readonly Destination[]>();

  constructor(
    private readonly listed: readonly HostPattern[],
    private readonly resolve: Resolver = systemResolver,
  ) {}

  /**
   * Also admits these, until the function that it returns is called. They come from the agent's own configuration, which
   * may name a gateway on a private network, so their addresses are not judged.
   */
  allowProviders(providers: readonly Destination[]): () => void {
    this.#providers.add(providers);
    return () => this.#providers.delete(providers);
  }

  async admit(destination: Destination): Promise<Admission> {
    const { host, port } = destination;
    const isProvider = [...this.#providers].flat().some((each) => each.host === host && each.port === port);
    const isListed =
      this.#isListed(destination) || (host === "localhost" && this.#isListed({ host: "127.0.0.1", port }));
    // A name that is not listed is not looked up either, since a look-up can carry data out.
    if (!isProvider && !isListed) return { blocked: destination };
    const family = isIP(bareHost(host));
    if (family !== 0) return { addresses: [{ address: bareHost(host), family }] };

    const resolved = await this.resolve(host).catch((): LookupAddress[] => []);
    const addresses = resolved.filter((each) => isProvider || this.#mayConnect(each, port));
    const refused = resolved.find((each) => each.family === 4) ?? resolved[0];
    if (addresses.length > 0 || refused === undefined) return { addresses };
    return { blocked: { host, port, leadsTo: { address: asHost(refused), kind: kindOf(refused) } } };
  }

  #mayConnect(resolved: LookupAddress, port: number): boolean {
    return kindOf(resolved) === "public" || this.#isListed({ host: asHost(resolved), port });
  }

  #isListed(destination: Destination): boolean {
    return this.listed.some((pattern) => coversHost(pattern, { ...destination, isWildcard: false }));
  }
}

function asHost({ address, family }: LookupAddress): string {
  return family === 6 ? (normalHost(`[${address}]`) ?? address) : address;
}

/** This machine's own public address leads to its servers just as loopback does. */
function kindOf({ address }: LookupAddress): AddressClass {
  const kind = classOfAddress(address);
  if (kind !== "public") return kind;
  const own = Object.values(networkInterfaces()).flat();
  return own.some((each) => each?.address === address) ? "loopback" : "public";
}
