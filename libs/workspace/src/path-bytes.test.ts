import fc from "fast-check";
import { expect, test } from "vitest";
import { amendTree, changedPaths, patchOf } from "./changes.ts";
import { decodePath, encodePath, printablePath } from "./path-bytes.ts";
import { Machine } from "./testing/machine.ts";

test("any bytes survive decoding and encoding, and any text reads as itself", () => {
  fc.assert(fc.property(fc.uint8Array(), (bytes) => encodePath(decodePath(Buffer.from(bytes))).equals(bytes)));
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      const withStrayByte = Buffer.concat([Buffer.from(text), Buffer.of(0xff)]);
      expect(printablePath(decodePath(withStrayByte))).toBe(`${text}\\xff`);
      expect(encodePath(text)).toEqual(Buffer.from(text));
    }),
  );
});

test("names that differ only in a byte that is not UTF-8 stay apart in a change", async ({ skip }) => {
  skip(process.platform === "darwin", "the file system takes only UTF-8");
  const machine = new Machine();
  machine.sh(".", "new app; touch a; commit");
  const worktree = await machine.open("app");
  const { mirror } = worktree;
  const before = await worktree.snapshot();
  machine.inLane(String.raw`echo acute > "$(printf 'caf\351')"; echo grave > "$(printf 'caf\350')"`);
  const after = await worktree.snapshot();

  const changed = await changedPaths(mirror, before, after);
  expect(changed.map(({ path }) => printablePath(path))).toEqual(["caf\\xe8", "caf\\xe9"]);
  expect(await amendTree(mirror, before, changed, `${machine.dir}/index`)).toBe(after);
  expect((await patchOf(mirror, before, after, Infinity, [changed[1]!.path])).text).toContain("+acute");
});
