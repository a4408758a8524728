import { expect, it } from "vitest";
import { cutPatch, readPatch } from "./index.ts";

const newFile = (path, lines) =>
  `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines} @@\n${"+a line\n".repeat(lines)}`;

it.each([
  ["a/x b/y.txt b/x b/y.txt", "x b/y.txt"],
  ["a/a/b b/a/b", "a/b"],
  [String.raw`"a/caf\303\251 \"1\".txt" "b/caf\303\251 \"1\".txt"`, 'café "1".txt'],
  [String.raw`"a/two\nlines\\" "b/two\nlines\\"`, "two\nlines\\"],
  ["a/old name b/new\nrename from old name\nrename to new", "new"],
])("reads the path in %s", (header, path) => {
  expect(readPatch(`diff --git ${header}\n`).files).toMatchObject([{ path }]);
});

it("takes no line of a file's content for a heading", () => {
  const hunk = ["@@ -7,2 +7,3 @@", "--- a/other", "+++ b/other", "+[... cut. Nothing.]", " diff --git a/x b/x"];
  const { files, cuts } = readPatch(["diff --git a/f b/f", "--- a/f", "+++ b/f", ...hunk].join("\n"));
  expect(cuts).toEqual([]);
  expect(files).toMatchObject([{ path: "f", added: 2, removed: 1 }]);
  expect(files[0].lines.at(-1)).toMatchObject({ before: 8, after: 9 });
});

it("keeps the small files of a patch that is cut, and the true counts of all", () => {
  const counts = Object.entries({ huge: 9000, large: 5000, small: 2 }).map(([path, added]) => ({
    path,
    added,
    removed: 0,
  }));
  const cut = cutPatch(counts.map(({ path, added }) => newFile(path, added)).join(""), counts, 2000, "Use git.");
  expect(cut.length).toBeLessThanOrEqual(2000);

  const { files, cuts } = readPatch(cut);
  expect(cuts).toEqual(["Use git."]);
  expect(files.map(({ path, added, isCut, lines }) => [path, added, isCut, lines.length > 0])).toEqual([
    ["small", 2, false, true],
    ["large", 5000, true, true],
    ["huge", 9000, true, false],
  ]);
});

it("says how many files there was no room to list", () => {
  const counts = Array.from({ length: 100 }, (_, index) => ({ path: `f${index}`, added: 1, removed: 0 }));
  const { files, cuts } = readPatch(cutPatch("", counts, 500, "Use git."));
  expect(cuts).toEqual([`${100 - files.length} more files are not listed. Use git.`]);
});
