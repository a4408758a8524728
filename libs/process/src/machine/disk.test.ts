import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { freeDiskBytes } from "./disk.ts";

test("agrees with df, also for a folder that is yet to be made", () => {
  const freeKib = execFileSync("df", ["-Pk", "/tmp"], { encoding: "utf8" }).split("\n")[1].split(/\s+/)[3];
  expect(freeDiskBytes("/tmp/not/made/yet") / (Number(freeKib) * 1024)).toBeCloseTo(1, 0);
});
