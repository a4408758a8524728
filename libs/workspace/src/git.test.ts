import { expect, test } from "vitest";
import { git } from "./git.ts";

const env = { PATH: process.env.PATH };
const shell = (script: string, call = {}) => git(["-c", `alias.run=!${script}`, "run"], { env, cwd: "/", ...call });

test("carries bytes both ways, and cuts output at the limit", async () => {
  const input = Buffer.from([0, 255, 10, 128]);
  expect((await shell("cat", { input })).bytes).toEqual(input);
  expect(await shell("yes", { maxBytes: 5 })).toMatchObject({ text: "y\ny\ny", cut: true });
});

test("says why a call failed", async () => {
  await expect(shell("echo no >&2; exit 3")).rejects.toThrow("failed: no");
  await expect(shell("sleep 600", { timeoutMs: 100 })).rejects.toThrow("did not finish within 0.1 s");
  await expect(git(["version"], { env: { PATH: "/nowhere" } })).rejects.toThrow("ENOENT");
});

test("a call fails when its launcher dies, and the next gets a new one", async () => {
  const launcher = Number((await shell("ps -o ppid= -p $PPID")).text);
  expect(launcher).not.toBe(process.pid);
  await expect(shell(`kill -KILL ${launcher}`)).rejects.toThrow("has died");
  expect((await shell("echo again")).text).toBe("again");
});
