import { BlockList, isIPv6 } from "node:net";

export type AddressClass = "loopback" | "link-local" | "private" | "public";

/** The address at which Azure serves a machine its own configuration, although it is in a public range. */
const AZURE_HOST_AGENT = "168.63.129.16/32";

const RANGES: readonly [AddressClass, readonly string[]][] = [
  // A connection to the address of no host, 0.0.0.0 or ::, goes to this machine.
  ["loopback", ["127.0.0.0/8", "0.0.0.0/8", "::1/128", "::/128"]],
  ["link-local", ["169.254.0.0/16", AZURE_HOST_AGENT, "fe80::/10"]],
  ["private", ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7", "fec0::/10", "64:ff9b:1::/48"]],
  // Carriers' and VPNs' shared space, the IETF's own, multicast and reserved space.
  ["private", ["100.64.0.0/10", "192.0.0.0/24", "224.0.0.0/3", "ff00::/8"]],
];

/** A gateway passes an IPv6 address under this prefix on to the IPv4 address in its last 32 bits. */
const NAT64_PREFIX = "64:ff9b::";
const NAT64_PREFIX_BITS = 96;

const LISTS = RANGES.map(([name, ranges]) => {
  const list = new BlockList();
  for (const [network = "", prefix] of ranges.map((range) => range.split("/"))) {
    if (isIPv6(network)) {
      list.addSubnet(network, Number(prefix), "ipv6");
    } else {
      // This also covers the mapped form, ::ffff:10.0.0.1.
      list.addSubnet(network, Number(prefix), "ipv4");
      list.addSubnet(NAT64_PREFIX + network, NAT64_PREFIX_BITS + Number(prefix), "ipv6");
    }
  }
  return { name, list };
});

/** Without the brackets that an IPv6 address has in a URL. */
export function bareHost(host: string): string {
  return host.replace(/^\[(.*)\]$/, "$1");
}

export function classOfAddress(written: string): AddressClass {
  const address = bareHost(written);
  return LISTS.find(({ list }) => list.check(address, isIPv6(address) ? "ipv6" : "ipv4"))?.name ?? "public";
}
