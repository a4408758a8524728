import { join } from "node:path";
import { expect, test } from "vitest";
import { PATIENCE_MS, Project, scriptedTask, TARGET, write } from "./project.ts";

const testCase = (name: string, assertion: string) =>
  `import unittest\nimport fines.${name}\n\nclass Test(unittest.TestCase):\n    def test(self):\n        self.assertEqual(${assertion})`;

const FILES = {
  ".gitignore": ".venv\n__pycache__\n*.egg-info",
  "pyproject.toml": `[build-system]
requires = ["setuptools", "wheel"]
build-backend = "setuptools.build_meta"

[project]
name = "fines"
version = "1.0"`,
  "src/fines/__init__.py": "",
  "src/fines/daily.py": "def fine(days):\n    return 20 * days",
  "tests/test_daily.py": testCase("daily", "fines.daily.fine(3), 60"),
};
/** The build tools come from the distribution's own wheels, so this needs no package index. */
const INSTALL =
  "/usr/bin/python3 -m venv .venv && .venv/bin/pip install -q --no-index --find-links /usr/share/python-wheels -e .";
const CHECK = ".venv/bin/python -m unittest discover tests";

test("lands tasks on a Python project whose own venv is active", { timeout: PATIENCE_MS }, async () => {
  const project = await Project.create(FILES, INSTALL);
  project.env.VIRTUAL_ENV = join(project.dir, ".venv");
  project.env.PATH = `${project.env.VIRTUAL_ENV}/bin:${project.env.PATH}`;
  const addModule = (name: string, code: string, assertion: string) =>
    scriptedTask(
      name,
      [`src/fines/${name}.py`, `tests/test_${name}.py`],
      [write(`src/fines/${name}.py`, code), write(`tests/test_${name}.py`, testCase(name, assertion)), CHECK].join(
        "\n",
      ),
    );

  const { doubts, warnings, rounds } = await project.land({
    setup: { run: INSTALL, inputs: ["pyproject.toml"] },
    keep: [".venv", "src/fines.egg-info"],
    checks: [CHECK],
    tasks: [
      addModule("cap", "def capped(cents):\n    return min(cents, 500)", "fines.cap.capped(900), 500"),
      addModule("grace", "DAYS = 2", "fines.grace.DAYS, 2"),
      // The first round breaks the test, which shows only if the lane's own code is imported.
      scriptedTask(
        "breaks",
        ["src/fines/daily.py"],
        `printf 'def fine(days):\\n    return days * %s\\n' $((LANEWAY_ROUND * 10)) > src/fines/daily.py`,
      ),
    ],
  });

  expect([doubts, warnings]).toMatchObject([[{ check: "toolchain.redirected" }], [{ code: "toolchain.redirected" }]]);
  expect(rounds).toEqual({ cap: "landed in round 1", grace: "landed in round 1", breaks: "landed in round 2" });
  expect(await project.landedFiles()).toHaveLength(5);
  await project.shell(`git switch -q ${TARGET}; ${CHECK}`);
});
