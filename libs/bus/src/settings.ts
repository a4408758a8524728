import { readSettings, type Environment } from "@laneway/runtime";
import type { ConnectionOptions } from "nats";
import { z } from "zod";

const error = "must be one or more comma-separated URLs such as nats://user:password@host:4222";
const urlsSetting = z
  .string()
  .transform((text) => text.split(",").map((url) => url.trim()))
  .pipe(z.array(z.url({ protocol: /^(nats|tls)$/, error })))
  .transform((urls) => urls.map((url) => new URL(url)));

/** The client ignores credentials in a URL, so they are taken out here. */
export function connectionOptions(env: Environment): ConnectionOptions {
  const { NATS_URL: urls } = readSettings(env, { NATS_URL: urlsSetting });
  const user = decodeURIComponent(urls[0]?.username ?? "");
  const pass = decodeURIComponent(urls[0]?.password ?? "");
  return {
    servers: urls.map((url) => url.host),
    ...(pass ? { user, pass } : user ? { token: user } : {}),
    ...(urls[0]?.protocol === "tls:" && { tls: {} }),
  };
}
