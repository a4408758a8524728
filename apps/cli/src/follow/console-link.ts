import type { GatewayAddress } from "@laneway/client";

/** The address of the console, or of one run in it. With a token it also signs in: no browser sends a fragment anywhere. */
export function consoleLink(
  { url, token }: Pick<GatewayAddress, "url"> & Partial<GatewayAddress>,
  run?: string,
): string {
  const place = run === undefined ? "" : `runs/${run}`;
  return `${url.replace(/\/+$/, "")}/#/${place}${token === undefined ? "" : `?token=${encodeURIComponent(token)}`}`;
}
