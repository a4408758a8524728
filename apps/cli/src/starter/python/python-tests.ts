import { basename, dirname } from "node:path";
import { shellWord } from "../../terminal/layout.ts";
import type { Project } from "../project.ts";
import type { Pyproject } from "./pyproject.ts";

const TEST_FILE = /(?:^|\/)(?:test[^/]*|[^/]*_test)\.py$/;
const MAX_FILES_READ = 200;

export interface PythonTests {
  /** Either pytest, or what is given to Python. */
  runner: "pytest" | { args: string };
  because: string;
}

function pytestSettings(project: Project, pyproject: Pyproject): string | undefined {
  if (pyproject.has("tool.pytest")) return "pyproject.toml";
  const shared = ["setup.cfg", "tox.ini"].find((file) => /^\[(?:tool:)?pytest\]/m.test(project.text(file)));
  return shared ?? project.files.find((path) => ["pytest.ini", "conftest.py"].includes(basename(path)));
}

/** unittest looks only into packages, and only at files called test*.py, unless it is told otherwise. */
function discoveryOf(project: Project, testFile: string): string {
  let start = dirname(testFile);
  while (start !== "." && project.has(`${start}/__init__.py`)) start = dirname(start);
  const folder = start === "." ? "" : ` -s ${shellWord(start)}`;
  const pattern = basename(testFile).startsWith("test") ? "" : " -p '*_test.py'";
  return `-m unittest discover${folder}${pattern}`;
}

/** Which runner the project's tests are written for. `requiresPytest` says that it is among the dependencies. */
export function pythonTestsOf(
  project: Project,
  pyproject: Pyproject,
  requiresPytest: boolean,
): PythonTests | undefined {
  const depthOf = (path: string): number => path.split("/").length;
  const files = project.files
    .filter((path) => TEST_FILE.test(path))
    .toSorted((a, b) => depthOf(a) - depthOf(b))
    .slice(0, MAX_FILES_READ);
  const firstWith = (pattern: RegExp): string | undefined => files.find((path) => pattern.test(project.text(path)));

  const settings = pytestSettings(project, pyproject);
  if (settings) return { runner: "pytest", because: `${settings} has settings for pytest` };
  // pytest fails when it finds no test.
  if (files.length === 0) return undefined;
  if (requiresPytest) return { runner: "pytest", because: "the project depends on pytest" };
  const forPytest = firstWith(/^(?:import|from) pytest\b|^(?:async )?def test_|^class Test\w*:/m);
  if (forPytest) return { runner: "pytest", because: `${forPytest} is written for pytest` };
  if (project.has("manage.py")) return { runner: { args: "manage.py test" }, because: "there is Django's manage.py" };
  const forUnittest = firstWith(/^(?:import|from) unittest\b|\bTestCase\)/m);
  if (!forUnittest) return undefined;
  const because = `${forUnittest} is written for unittest, and nothing asks for pytest`;
  return { runner: { args: discoveryOf(project, forUnittest) }, because };
}
