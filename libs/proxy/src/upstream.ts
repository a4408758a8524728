import { BlockList, isIP, isIPv6 } from "node:net";
import { coversHost, parseHostPattern } from "@laneway/domain";
import { bareHost, classOfAddress } from "./hosts/address-class.ts";

/** Those that say how this machine reaches other hosts: `HTTPS_PROXY`, `NO_PROXY`, `SSL_CERT_FILE` and their like. */
export type NetworkVariables = Readonly<Record<string, string | undefined>>;

export interface Target {
  host: string;
  port: number;
  isPlainHttp: boolean;
}

/** The proxy through which this machine reaches a host, or null if it does so directly. */
export function upstreamProxyFor({ host, port, isPlainHttp }: Target, variables: NetworkVariables): string | null {
  const read = (name: string): string => (variables[name] || variables[name.toUpperCase()] || "").trim();
  // The agents use HTTP_PROXY for HTTPS too, when there is no other.
  const proxy = (!isPlainHttp && read("https_proxy")) || read("http_proxy") || read("all_proxy");
  const isThisMachine = host === "localhost" || (isIP(bareHost(host)) !== 0 && classOfAddress(host) === "loopback");
  const exceptions = read("no_proxy").split(/[\s,]+/);
  if (proxy === "" || isThisMachine || exceptions.some((entry) => isExcepted(host, port, entry))) return null;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}

/** As curl reads an entry of `NO_PROXY`: a name stands for those below it too, and an address may have a prefix. */
function isExcepted(host: string, port: number, entry: string): boolean {
  if (entry === "*") return true;
  const [address = "", prefix] = entry.split("/");
  if (prefix !== undefined) return isInSubnet(bareHost(host), address, Number(prefix));
  const pattern = parseHostPattern(isIPv6(entry) ? `[${entry}]` : entry.replace(/^\*?\./, ""));
  if (pattern === null) return false;
  const target = { host, port, isWildcard: false };
  return coversHost(pattern, target) || coversHost({ ...pattern, isWildcard: true }, target);
}

function isInSubnet(host: string, network: string, prefix: number): boolean {
  const version = isIP(network);
  const isValid = Number.isInteger(prefix) && prefix >= 0 && prefix <= (version === 4 ? 32 : 128);
  if (version === 0 || version !== isIP(host) || !isValid) return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const subnet = new BlockList();
  subnet.addSubnet(network, prefix, family);
  return subnet.check(host, family);
}
