import { accessSync, constants } from "node:fs";
import { Refusal } from "@laneway/domain";
import { readSettings, type Environment } from "@laneway/runtime";
import type { ConnectionOptions } from "nats";
import { z } from "zod";

const error = "must be one or more comma-separated URLs such as nats://user:password@host:4222";
const urlsSetting = z
  .string()
  .transform((text) => text.split(",").map((url) => url.trim()))
  .pipe(z.array(z.url({ protocol: /^(nats|tls)$/, error })))
  .transform((urls) => urls.map((url) => new URL(url)));

function isReadable(file: string): boolean {
  try {
    accessSync(file, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** The client reads these at each connection, so a renewed certificate needs no restart. */
const fileSetting = z.string().refine(isReadable, "must be a PEM file that this user can read").optional();

const SETTINGS = {
  NATS_URL: urlsSetting,
  NATS_USER: z.string().optional(),
  NATS_PASSWORD: z.string().optional(),
  NATS_CA_FILE: fileSetting,
  NATS_CERT_FILE: fileSetting,
  NATS_KEY_FILE: fileSetting,
};
type Settings = z.output<z.ZodObject<typeof SETTINGS>>;

function requireBothOrNeither(given: Settings, first: keyof Settings, second: keyof Settings): void {
  if ((given[first] === undefined) === (given[second] === undefined)) return;
  const [set, unset] = given[first] === undefined ? [second, first] : [first, second];
  throw new Refusal("invalid", {
    code: "setting.invalid",
    message: `LANEWAY_${set} is set, and LANEWAY_${unset} is not.`,
    action: "Set both, or neither.",
  });
}

/** The client ignores credentials in a URL, so they are taken out here. The settings win over them. */
function credentialsOf({ NATS_URL: [url], NATS_USER, NATS_PASSWORD }: Settings): ConnectionOptions {
  const user = NATS_USER ?? decodeURIComponent(url?.username ?? "");
  const pass = NATS_PASSWORD ?? decodeURIComponent(url?.password ?? "");
  return pass ? { user, pass } : user ? { token: user } : {};
}

export function connectionOptions(env: Environment): ConnectionOptions {
  const given = readSettings(env, SETTINGS);
  requireBothOrNeither(given, "NATS_USER", "NATS_PASSWORD");
  requireBothOrNeither(given, "NATS_CERT_FILE", "NATS_KEY_FILE");
  const { NATS_URL: urls, NATS_CA_FILE: caFile, NATS_CERT_FILE: certFile, NATS_KEY_FILE: keyFile } = given;
  // With `tls`, the client refuses a server that offers none, before it has sent the password.
  const requiresTls = urls.some((url) => url.protocol === "tls:") || caFile !== undefined || certFile !== undefined;
  return {
    servers: urls.map((url) => url.host),
    ...credentialsOf(given),
    ...(requiresTls && { tls: { caFile, certFile, keyFile } }),
  };
}
