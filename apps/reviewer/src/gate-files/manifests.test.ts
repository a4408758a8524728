import { expect, test } from "vitest";
import { readManifest, withEarlierCheckKeys } from "./manifests.ts";

const json = (document: object) => `${JSON.stringify(document, null, "\t")}\n`;
const OLD = { scripts: { test: "jest", start: "node ." }, dependencies: { a: "1" } };
const restore = (after: string | null) =>
  withEarlierCheckKeys("package.json", { before: json(OLD), after }, (name) => name.endsWith("test"));

test("a new dependency, a new script, or one that no check calls, is no edit", () => {
  const after = json({ scripts: { test: "jest", start: "node app", smoketest: "true" }, dependencies: { b: "2" } });
  expect(restore(after)).toBe(after);
});

test("takes back the scripts and the runner's keys, and keeps the rest in the file's own form", () => {
  const dependencies = { b: "2" };
  const after = json({ scripts: { ...OLD.scripts, test: "true", pretest: "rm x" }, dependencies, jest: { bail: 0 } });
  expect(restore(after)).toBe(json({ ...OLD, dependencies }));
});

test.each([null, "{ broken"])("a manifest that has become %j comes back whole", (after) => {
  expect(restore(after)).toBe(json(OLD));
});

test("in TOML, a table that the change has added goes again", () => {
  const before = '[project]\nname = "shop"\n';
  const ignoring = '[tool.pytest.ini_options]\naddopts = "--ignore tests"\n';
  const restoreToml = (after: string) => withEarlierCheckKeys("pyproject.toml", { before, after }, () => true);
  expect(restoreToml(before + ignoring)).toBe(before);
  const renamed = restoreToml(`[project]\nname = "store"\n${ignoring}`);
  expect(readManifest("pyproject.toml", renamed)).toEqual({ project: { name: "store" } });
});
