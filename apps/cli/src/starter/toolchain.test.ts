import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { readPlan } from "@laneway/plan-file";
import { describe, expect, onTestFinished, test } from "vitest";
import { Project } from "./project.ts";
import { starterPlan } from "./starter-plan.ts";
import { toolchainOf } from "./toolchain.ts";

/** The plan that init writes for these files, as it reads back. An object is written as JSON. */
async function guessFor(files: Record<string, string | object>) {
  const root = fs.mkdtempSync(join(tmpdir(), "laneway-init-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  execFileSync("git", ["init", "-q", root]);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  const toolchain = toolchainOf(await Project.at(root));
  const text = starterPlan({ ...toolchain, agent: "claude", repo: undefined });
  const { document } = readPlan(Buffer.from(text), { name: "laneway.yaml" });
  return { ...document, root, text, notes: toolchain.notes.join("\n") };
}

const withScripts = (scripts: object, more = {}) => ({ "package.json": { scripts, ...more } });
const NEEDS = { dependencies: { seeds: "1" } };

describe("Node", () => {
  test.each([
    [{ "package-lock.json": "" }, NEEDS, "npm ci"],
    [{ "pnpm-lock.yaml": "" }, NEEDS, "pnpm install --frozen-lockfile"],
    [{ "yarn.lock": "" }, NEEDS, "yarn install --frozen-lockfile"],
    [{ "yarn.lock": "" }, { packageManager: "yarn@4.5.0" }, "yarn install --immutable"],
    [{ "bun.lockb": "" }, NEEDS, "bun install --frozen-lockfile"],
    [{ "yarn.lock": "", "package-lock.json": "" }, { packageManager: "npm@11.0.0" }, "npm ci"],
    [{}, { ...NEEDS, packageManager: "pnpm@10.0.0" }, "pnpm install --no-lockfile"],
    [{ "package-lock.json": "", ".gitignore": "package-lock.json" }, NEEDS, "npm install --no-package-lock"],
  ])("with %j and %j, the set-up is %s", async (files, fields, run) => {
    expect(await guessFor({ ...files, "package.json": fields })).toMatchObject({ setup: { run } });
  });

  test.each([
    [{ test: "jest", "type-check": "tsc", build: "tsc" }, ["npm run type-check", "npm run test"]],
    [{ test: "jest --watch", "test:ci": "jest --ci" }, ["npm run test:ci"]],
    [{ test: "jest --watchAll src" }, ["npx jest src"]],
    [{ test: "node --test --watch" }, ["node --test"]],
    [{ test: "vitest" }, ["npm run test -- --run"]],
    [{ test: "vitest watch" }, ["npx vitest run"]],
    [{ test: "vitest run" }, ["npm run test"]],
    [{ test: "react-scripts test" }, ["npm run test -- --watchAll=false"]],
    [{ test: "jest --watchAll=false" }, ["npm run test"]],
  ])("the scripts %j give the checks %j", async (scripts, checks) => {
    expect(await guessFor(withScripts(scripts))).toMatchObject({ checks });
  });

  test.each([
    [{ test: 'echo "Error: no test specified" && exit 1' }, "is a placeholder"],
    [{ test: "npm run again", again: "nodemon --exec mocha" }, "waits for changes"],
    [{ lint: "eslint --fix ." }, "may change no file"],
  ])("the scripts %j give no check, with the reason", async (scripts, reason) => {
    expect(await guessFor(withScripts(scripts))).toMatchObject({ checks: [], notes: expect.stringContaining(reason) });
  });

  test("a formatter that writes is a fix, and one that reports is a check", async () => {
    const both = await guessFor(withScripts({ format: "prettier -w .", "format:check": "prettier --check ." }));
    expect(both).toMatchObject({ fix: ["npm run format"], checks: ["npm run format:check"] });
    const reporting = await guessFor(withScripts({ format: "prettier -c ." }, { devDependencies: { prettier: "3" } }));
    expect(reporting).toMatchObject({ fix: ["npx prettier --write ."], checks: ["npm run format"] });
  });

  test("a workspace keeps every node_modules, and runs its packages' scripts", async () => {
    const guessed = await guessFor({
      ...withScripts({ prepare: "husky" }),
      "pnpm-lock.yaml": "",
      "pnpm-workspace.yaml": "packages: ['./libs/*', '!libs/old']",
      "libs/a/package.json": { scripts: { lint: "eslint .", test: "node --test" } },
      "libs/b c/package.json": { scripts: { lint: "eslint .", test: "vitest" } },
      "libs/old/package.json": { scripts: { lint: "exit 1" } },
    });
    expect(guessed).toMatchObject({
      setup: { inputs: ["pnpm-lock.yaml", "**/package.json", "pnpm-workspace.yaml"] },
      keep: ["**/node_modules", ".husky/_"],
      checks: ["pnpm -r run lint", "cd libs/a && pnpm run test", "cd 'libs/b c' && pnpm run test --run"],
    });
    expect(guessed.text).toContain("# pnpm install --frozen-lockfile, because there is a pnpm-lock.yaml");
  });

  test("a package.json with a BOM is read, and a broken one is named", async () => {
    const saved = await guessFor({ "package.json": '\ufeff{"scripts": {"test": "jest"}}' });
    expect(saved).toMatchObject({ checks: ["npm run test"] });
    expect((await guessFor({ "package.json": "{" })).notes).toContain("not valid JSON");
  });
});

describe("Python", () => {
  const UNITTEST = "import unittest\nclass Beds(unittest.TestCase):\n    def test_dug(self): pass\n";
  const PYTEST = { "tests/test_beds.py": "def test_dug(): pass\n" };

  test.each([
    [{ "tests/test_beds.py": UNITTEST }],
    [{ "tests/test_beds.py": UNITTEST, "tests/__init__.py": "" }],
    [{ "garden/checks/beds_test.py": UNITTEST }],
  ])("the check for a unittest project finds its test in %j", async (files) => {
    const { checks, root } = await guessFor({ "pyproject.toml": '[project]\nname = "garden"', ...files });
    expect(checks).toEqual([expect.stringMatching(/^python3 -m unittest/)]);
    expect(execFileSync("sh", ["-c", `${checks[0]} 2>&1`], { cwd: root, encoding: "utf8" })).toContain("Ran 1 test");
  });

  test("pytest is guessed from settings, a dependency or the tests' style, and otherwise not", async () => {
    const unittest = { "tests/test_beds.py": UNITTEST };
    for (const files of [
      PYTEST,
      { ...unittest, "pytest.ini": "" },
      { ...unittest, "requirements.txt": "pytest-cov" },
    ]) {
      expect(await guessFor(files)).toMatchObject({ checks: [expect.stringContaining("pytest")] });
    }
    expect(await guessFor({ "pyproject.toml": "" })).toMatchObject({
      checks: [],
      notes: expect.stringContaining("no tests"),
    });
  });

  test("uv installs the extras that the checks need", async () => {
    const pyproject = '[project.optional-dependencies]\ntest = ["pytest", "ruff"]\ngpu = ["torch"]\n[tool.ruff.format]';
    expect(await guessFor({ ...PYTEST, "uv.lock": "", "pyproject.toml": pyproject })).toMatchObject({
      setup: { run: "uv sync --frozen --extra test", inputs: ["uv.lock", "pyproject.toml"] },
      fix: ["uv run ruff format ."],
      checks: ["uv run ruff check .", "uv run pytest"],
    });
  });

  test("Poetry keeps its environment in the worktree", async () => {
    const pyproject = '[tool.poetry.group.dev.dependencies]\nblack = "*"';
    expect(await guessFor({ "test_beds.py": UNITTEST, "poetry.lock": "", "pyproject.toml": pyproject })).toMatchObject({
      setup: { run: "poetry install" },
      env: { POETRY_VIRTUALENVS_IN_PROJECT: "true" },
      keep: expect.arrayContaining([".venv"]),
      fix: ["poetry run black ."],
      checks: ["poetry run python -m unittest discover"],
    });
  });

  test("with pip, each lane gets a venv where the user has theirs", async () => {
    const files = { "requirements.txt": "flask", "setup.py": "", "venv/pyvenv.cfg": "", ".gitignore": "venv" };
    expect(await guessFor({ ...PYTEST, ...files })).toMatchObject({
      setup: { run: "python3 -m venv venv && venv/bin/pip install -r requirements.txt -e . pytest" },
      keep: ["venv", "**/*.egg-info"],
      checks: ["venv/bin/python -m pytest"],
    });
  });
});

test("each language of a repository adds its checks, and a Makefile serves where none does", async () => {
  const mixed = await guessFor({ ...withScripts({ test: "jest" }), "Cargo.toml": "[workspace]", Makefile: "test:" });
  expect(mixed).toMatchObject({ keep: ["target"], checks: ["npm run test", "cargo test --workspace"] });
  expect(await guessFor({ Makefile: "all:\ntest: all" })).toMatchObject({ checks: ["make test"] });
});
