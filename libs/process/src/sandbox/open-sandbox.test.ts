import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { scratchFolder } from "../testing/programs.ts";
import { openSandbox, SandboxUnavailable } from "./open-sandbox.ts";

afterEach(() => vi.unstubAllEnvs());

test("off says so", async () => {
  expect(await openSandbox("off")).toEqual({ kind: "none", why: expect.stringContaining("off") });
});

describe.runIf(process.platform === "linux")("on Linux", () => {
  test("without bwrap, auto goes on and required names the fix", async () => {
    vi.stubEnv("PATH", scratchFolder());
    expect(await openSandbox("auto")).toEqual({ kind: "none", why: "bwrap is not on PATH" });
    await expect(openSandbox("required")).rejects.toThrow(SandboxUnavailable);
    await expect(openSandbox("required")).rejects.toThrow("Install bubblewrap");
  });

  test("a bwrap that the system forbids counts as none, and is quoted", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "bwrap"), "#!/bin/sh\necho 'bwrap: not allowed' >&2; exit 1", { mode: 0o755 });
    vi.stubEnv("PATH", folder);
    expect(await openSandbox("auto")).toEqual({ kind: "none", why: expect.stringContaining("bwrap: not allowed") });
    await expect(openSandbox("required")).rejects.toThrow("user namespaces");
  });
});
