import { combined, type Toolchain } from "../guess.ts";
import type { Project } from "../project.ts";
import { type Declared, declaredIn, type Environment, environmentOf } from "./environment.ts";
import { Pyproject, requires } from "./pyproject.ts";
import { pythonTestsOf } from "./python-tests.ts";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "uv.lock", "poetry.lock"];
const OTHER_LANGUAGES = ["package.json", "Cargo.toml", "go.mod"];

/** Only tools that the set-up installs are named. */
function styleTools(
  project: Project,
  pyproject: Pyproject,
  declared: Declared,
  { program }: Environment,
): Partial<Toolchain> {
  const hasRuff = requires(declared.requirements, "ruff");
  const checks = hasRuff ? [{ run: `${program("ruff")} check .`, because: "the project depends on ruff" }] : [];
  if (requires(declared.requirements, "black")) {
    return { checks, fix: [{ run: `${program("black")} .`, because: "the project depends on black" }] };
  }
  // Many use ruff only to lint, and would not want their files formatted by it.
  const formatsWithRuff = /ruff[- ]format|^\[format\]/m;
  const others = ["ruff.toml", ".ruff.toml", ".pre-commit-config.yaml", "Makefile"];
  const evidence = pyproject.has("tool.ruff.format")
    ? "pyproject.toml"
    : others.find((file) => formatsWithRuff.test(project.text(file)));
  if (!hasRuff || !evidence) return { checks };
  return { checks, fix: [{ run: `${program("ruff")} format .`, because: `${evidence} formats with ruff` }] };
}

export function pythonToolchain(project: Project): Partial<Toolchain> {
  const pyproject = new Pyproject(project.text("pyproject.toml"));
  const declared = declaredIn(project, pyproject);
  const hasManifest = declared.files.length > 0 || MANIFESTS.some((file) => project.has(file));
  // A project in another language may hold a few Python files, such as fixtures.
  if (!hasManifest && OTHER_LANGUAGES.some((file) => project.has(file))) return {};

  const requiresPytest = requires(declared.requirements, "pytest");
  const tests = pythonTestsOf(project, pyproject, requiresPytest);
  if (!hasManifest && !tests) return {};
  const environment = environmentOf(project, pyproject, declared, tests?.runner === "pytest");
  const parts = [environment.install, styleTools(project, pyproject, declared, environment)];
  if (tests) {
    const { runner, because } = tests;
    const run = runner === "pytest" ? environment.program("pytest") : `${environment.python} ${runner.args}`;
    parts.push({ checks: [{ run, because }] });
    const installsPytest = requiresPytest || environment.install.setup?.some((step) => step.run.endsWith(" pytest"));
    if (runner === "pytest" && !installsPytest) {
      parts.push({ notes: ["Found pytest in no list of dependencies, so the set-up may not install it."] });
    }
  }
  if (pyproject.isBroken) parts.push({ notes: ["pyproject.toml is not valid TOML, so nothing was taken from it."] });
  return combined(parts);
}
