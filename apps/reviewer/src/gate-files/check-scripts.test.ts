import { expect, test } from "vitest";
import { CheckScripts } from "./check-scripts.ts";

async function scriptsOf(command: string, files: Record<string, string> = {}, folders: string[] = []) {
  const repository = { read: async (path) => files[path] ?? null, isTest: (path) => path.startsWith("test/") };
  return [...(await CheckScripts.of([command], repository, folders)).paths].toSorted();
}

test.each([
  ["./verify", ["verify"]],
  ["CI=1 bash -euo pipefail scripts/all.sh && echo done", ["scripts/all.sh"]],
  ["timeout 60 ./verify 2>&1 | tee log", ["verify"]],
  ["sh -c 'cd web; node run.mjs'", ["run.mjs", "web/run.mjs"]],
  ["uv run python -m tools.check", ["tools/check.py"]],
  ['uv run ci/check.py && "$PYTHON" ci/more.py', ["ci/check.py", "ci/more.py"]],
  ["npx jest --config=ci.json -c other.json src", ["ci.json", "other.json"]],
  ["node --import ./hook.mjs judge.mjs data.json", ["hook.mjs", "judge.mjs"]],
  ['for each in checks/*.sh; do sh "$each" || exit 1; done', ["checks/*.sh"]],
])("%s is defined by %j", async (command, paths) => {
  expect(await scriptsOf(command)).toEqual(paths);
});

test.each([
  "grep -qx 4 total",
  "test -f dist/app.js",
  "node cli.js --version | grep 2.0",
  '[ "$(sh total.sh)" = 4 ]',
  "node --check src/app.js; sh -n install.sh",
  "cat <<EOF ${",
])("%s runs no judge of the repository's", async (command) => {
  expect(await scriptsOf(command)).toEqual([]);
});

test("follows scripts into others, as Windows saves them too, but not out of a test", async () => {
  const files = {
    "ci/all.sh": '. "$(dirname "$0")/lib.sh"\r\nsh \\\r\n  test/run.sh\r\n',
    "test/run.sh": ". src/lib.sh",
  };
  expect(await scriptsOf("sh ci/all.sh", files)).toEqual(expect.arrayContaining(["ci/lib.sh", "test/run.sh"]));
  expect(await scriptsOf("sh ci/all.sh", files)).not.toContain("src/lib.sh");
});

test("follows only the recipes that a check can reach, in any workspace", async () => {
  const files = {
    "package.json": JSON.stringify({ scripts: { pretest: "make", test: "npm test -ws", start: "node app.js" } }),
    "web/package.json": JSON.stringify({ scripts: { test: "run-s test:*", "test:dom": "node dom.js" } }),
    Makefile: "all: lint\n\t@./first\nlint:\n\t$(PYTHON) lint.py\nserve:\n\tpython3 serve.py\n",
  };
  expect(await scriptsOf("npm test", files, ["web"])).toEqual(["first", "lint.py", "web/dom.js"]);
});
