import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { unpackDebian } from "./debian.ts";
import { missingProgram } from "./missing-program.ts";

/** The advice on a machine whose apt-get fails with this complaint. */
async function adviceWhenAptSays(complaint: string) {
  const folder = fs.mkdtempSync(join(tmpdir(), "laneway-apt-"));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(folder, { recursive: true });
  });
  const script = `#!/bin/sh\ncase "$*" in *" update") exit 0;; esac\necho '${complaint}' >&2; exit 100\n`;
  fs.writeFileSync(join(folder, "apt-get"), script, { mode: 0o755 });
  vi.stubEnv("PATH", folder);
  const failure = await unpackDebian("nats-server", /nats/, join(folder, "nats")).catch((error) => error);
  return missingProgram("nats-server", failure).action;
}

test("where apt has no nats-server, the advice is its makers' download and not apt", async () => {
  const advice = await adviceWhenAptSays("E: Unable to locate package nats-server");
  expect(advice).toContain("github.com/nats-io/nats-server/releases");
  expect(advice).not.toContain("apt-get");
});

test("where the package only could not be fetched, the advice starts with apt", async () => {
  expect(await adviceWhenAptSays("E: Failed to fetch")).toMatch(/^Install it: .*apt-get install nats-server\n/);
});
