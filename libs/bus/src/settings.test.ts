import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { connectionOptions } from "./settings.ts";

const FILE = fileURLToPath(import.meta.url);
const options = (env: Record<string, string>) => connectionOptions({ LANEWAY_NATS_URL: "nats://bus:4222", ...env });

test("a user and a password in the settings win over those in the URL", () => {
  const LANEWAY_NATS_URL = "nats://old:p%40ss@bus:4222";
  expect(options({ LANEWAY_NATS_URL })).toEqual({ servers: ["bus:4222"], user: "old", pass: "p@ss" });
  expect(options({ LANEWAY_NATS_URL, LANEWAY_NATS_USER: "new", LANEWAY_NATS_PASSWORD: "a%40b" })).toMatchObject({
    user: "new",
    pass: "a%40b",
  });
});

test("a certificate file, or one tls URL, makes TLS a must", () => {
  expect(options({}).tls).toBeUndefined();
  expect(options({ LANEWAY_NATS_CA_FILE: FILE }).tls).toEqual({ caFile: FILE });
  expect(options({ LANEWAY_NATS_URL: "nats://a:4222, tls://b:4222" }).tls).toEqual({});
});

test.each([
  [{ LANEWAY_NATS_USER: "gateway" }, "LANEWAY_NATS_USER is set, and LANEWAY_NATS_PASSWORD is not."],
  [{ LANEWAY_NATS_KEY_FILE: FILE }, "LANEWAY_NATS_KEY_FILE is set, and LANEWAY_NATS_CERT_FILE is not."],
  [{ LANEWAY_NATS_CA_FILE: `${FILE}.absent` }, "LANEWAY_NATS_CA_FILE must be a PEM file that this user can read."],
])("refuses half a set-up: %o", (env, message) => {
  expect(() => options(env)).toThrow(message);
});
