import { existsSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../../terminal/layout.ts";
import type { Toolchain } from "../guess.ts";
import type { Project } from "../project.ts";
import { type Pyproject, requires } from "./pyproject.ts";

const REQUIREMENTS_FILE = /^(?:requirements(?:[-_/.](?:dev|tests?|testing|base))?|(?:dev|test)[-_]requirements)\.txt$/;
const FOR_DEVELOPERS = /^(?:dev|develop|tests?|testing|lint)$/;
const BUILD_FILES = ["pyproject.toml", "setup.py", "setup.cfg", ".python-version"];
/** An editable install with setuptools writes this beside the sources. */
const EGG_INFO = "**/*.egg-info";

/** How a project's Python and its programs are installed and started. */
export interface Environment {
  install: Partial<Toolchain>;
  python: string;
  /** The command for a program such as pytest. */
  program: (name: string) => string;
}

export interface Declared {
  /** All that the install brings, as far as the project's files show. */
  requirements: string[];
  /** The optional dependencies and the dependency groups that are meant for developers. */
  extras: string[];
  groups: string[];
  files: string[];
}

export function declaredIn(project: Project, pyproject: Pyproject): Declared {
  const forDevelopers = (key: string): [string, string[]][] =>
    [...pyproject.lists(key)].filter(([name, list]) => FOR_DEVELOPERS.test(name) || requires(list, "pytest"));
  const extras = forDevelopers("project.optional-dependencies");
  const groups = forDevelopers("dependency-groups");
  const poetryGroups = [...pyproject.lists("tool.poetry.group").keys()].map((name) => `group.${name}.dependencies`);
  const poetryKeys = ["dependencies", "dev-dependencies", ...poetryGroups].map((key) => `tool.poetry.${key}`);
  const files = project.files.filter((path) => REQUIREMENTS_FILE.test(path));
  return {
    requirements: [
      ...["project.dependencies", "tool.uv.dev-dependencies", ...poetryKeys].flatMap((key) =>
        pyproject.requirements(key),
      ),
      ...[...extras, ...groups].flatMap(([, list]) => list),
      ...[...files, "Pipfile"].flatMap((path) => project.text(path).match(/^[^#\s].*/gm) ?? []),
    ],
    extras: extras.map(([name]) => name),
    groups: groups.map(([name]) => name),
    files,
  };
}

function flags(flag: string, values: readonly string[]): string {
  return values.map((value) => ` ${flag} ${shellWord(value)}`).join("");
}

/** A tool that keeps the environment in `.venv`. It writes its lock file if the project commits none. */
function managedBy(
  project: Project,
  { tool, lock, run, otherwise }: { tool: string; lock: string; run: string; otherwise: string },
  more: Partial<Toolchain> = {},
): Environment {
  const isLocked = project.has(lock);
  const install = {
    setup: [{ run, because: isLocked ? `there is a ${lock}` : otherwise }],
    inputs: project.present(lock, ...BUILD_FILES, ...(more.inputs ?? [])),
    keep: [".venv", EGG_INFO, ...(isLocked ? [] : [lock])],
    env: more.env,
  };
  return { install, python: `${tool} run python`, program: (name) => `${tool} run ${name}` };
}

function uv(project: Project, pyproject: Pyproject, { extras, groups }: Declared): Environment {
  const isWorkspace = pyproject.has("tool.uv.workspace");
  const otherGroups = groups.filter((name) => name !== "dev");
  const sync = `uv sync${project.has("uv.lock") ? " --frozen" : ""}${isWorkspace ? " --all-packages" : ""}`;
  const run = sync + flags("--extra", extras) + flags("--group", otherGroups);
  const inputs = isWorkspace ? ["**/pyproject.toml", "uv.toml"] : ["uv.toml"];
  return managedBy(
    project,
    { tool: "uv", lock: "uv.lock", run, otherwise: "pyproject.toml has [tool.uv]" },
    { inputs },
  );
}

function poetry(project: Project, { extras }: Declared): Environment {
  const run = `poetry install${flags("--extras", extras)}`;
  const tool = { tool: "poetry", lock: "poetry.lock", run, otherwise: "pyproject.toml has [tool.poetry]" };
  return managedBy(project, tool, { inputs: ["poetry.toml"], env: { POETRY_VIRTUALENVS_IN_PROJECT: "true" } });
}

function pipenv(project: Project): Environment {
  const run = project.has("Pipfile.lock") ? "pipenv sync --dev" : "pipenv install --dev";
  const tool = { tool: "pipenv", lock: "Pipfile.lock", run, otherwise: "there is a Pipfile" };
  return managedBy(project, tool, { inputs: ["Pipfile"], env: { PIPENV_VENV_IN_PROJECT: "1" } });
}

/** A venv of the lane's own, since the user's would import the user's checkout. Undefined when none is needed. */
function venv(
  project: Project,
  pyproject: Pyproject,
  declared: Declared,
  needsPytest: boolean,
): Environment | undefined {
  const { requirements, extras, groups, files } = declared;
  const existing = [".venv", "venv", "env"].find((name) => existsSync(join(project.root, name, "pyvenv.cfg")));
  const isPackage = project.has("setup.py") || pyproject.has("build-system");
  const needsInstalling = isPackage && (project.has("setup.py") || project.present("src/**/*.py").length > 0);
  if (!existing && !needsInstalling && requirements.length === 0) return undefined;

  const folder = existing ?? ".venv";
  const listsOf = (key: string, names: string[]): string[] =>
    names.flatMap((name) => pyproject.lists(key).get(name) ?? []);
  // Only a package can be installed by its folder. An application's dependencies are named one by one.
  const ownRequirements = isPackage
    ? ["-e", extras.length > 0 ? `.[${extras.join(",")}]` : "."]
    : [...pyproject.requirements("project.dependencies"), ...listsOf("project.optional-dependencies", extras)];
  const args = [
    ...files.flatMap((file) => ["-r", file]),
    ...ownRequirements,
    ...listsOf("dependency-groups", groups),
    ...(needsPytest && !requires(requirements, "pytest") ? ["pytest"] : []),
  ];
  const pip = args.length > 0 ? ` && ${folder}/bin/pip install ${args.map(shellWord).join(" ")}` : "";
  const evidence = [...files, ...project.present("pyproject.toml", "setup.py"), ...(existing ? [existing] : [])];
  const install = {
    setup: [{ run: `python3 -m venv ${folder}${pip}`, because: `the project has ${evidence.join(" and ")}` }],
    inputs: project.present("*requirements*.txt", "requirements/*.txt", "constraints.txt", ...BUILD_FILES),
    keep: isPackage ? [folder, EGG_INFO] : [folder],
  };
  const python = `${folder}/bin/python`;
  return { install, python, program: (name) => `${python} -m ${name}` };
}

export function environmentOf(
  project: Project,
  pyproject: Pyproject,
  declared: Declared,
  needsPytest: boolean,
): Environment {
  if (project.has("uv.lock")) return uv(project, pyproject, declared);
  if (project.has("poetry.lock") || pyproject.has("tool.poetry")) return poetry(project, declared);
  if (pyproject.has("tool.uv")) return uv(project, pyproject, declared);
  if (project.has("Pipfile")) return pipenv(project);
  const bare = { install: {}, python: "python3", program: (name: string): string => `python3 -m ${name}` };
  return venv(project, pyproject, declared, needsPytest) ?? bare;
}
