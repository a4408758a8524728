import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { findProgram } from "@laneway/process";
import { namesIn, realPathOf } from "../plain-files.ts";
import type { Slot } from "../slots/slot.ts";
import { userSites } from "./installed-tools.ts";
import { pythonGuard } from "./python-guard.ts";
import { installsIn, sitesBeside, type PythonInstall } from "./python-installs.ts";
import type { Surroundings } from "./redirection.ts";
import { quoted, writeScript } from "./scripts.ts";

const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const WRAPPED_PROGRAMS = ["python", "python3", "pytest", "py.test", "coverage"];
const IGNORES_ENVIRONMENT = /\bpython[\d.]*(\s+-\w+)*\s+-[a-zA-Z]*[IE]/;

/** Keeps Python from importing the user's own checkout, in whichever environment they have installed it. */
export class PythonRedirection {
  readonly installs: readonly PythonInstall[];
  readonly isNeeded: boolean;
  /** The editable installs in environments that lanes use too, since those lie outside the checkout. */
  readonly #inUse: readonly PythonInstall[];

  constructor(
    private readonly around: Surroundings,
    binFolders: readonly string[],
  ) {
    const { checkouts, plan } = around;
    this.installs = checkouts.roots.length > 0 ? findInstalls(around, binFolders) : [];
    this.#inUse = this.installs.filter(
      ({ kind, file }) => kind !== "copy" && checkouts.placeOf(dirname(file)) === null,
    );
    // A check may use an environment that is not on PATH, and `setup` may install the worktree into a shared one.
    this.isNeeded =
      this.installs.length > 0 ||
      checkouts.roots.some((root) => MANIFESTS.some((name) => existsSync(join(root, name)))) ||
      /\bpip\d?\b.*\s(-e|--editable)\b/.test(plan.setup?.run ?? "");
  }

  /** A plan with a `setup` is taken to build an environment of its own. */
  leakInto(checks: readonly string[]): string | null {
    const [install] = this.#inUse;
    if (install === undefined || this.around.plan.setup) return null;
    const compiled = this.#inUse.find(({ kind }) => kind === "compiled");
    if (compiled) return `${compiled.file} builds and imports your own checkout`;
    const isolated = checks.find((check) => IGNORES_ENVIRONMENT.test(check));
    if (isolated === undefined) return null;
    return `${install.file} imports your own checkout, and the check \`${isolated}\` tells Python to ignore PYTHONPATH, by which Laneway corrects that`;
  }

  /** The user's sources, for a sandbox to hide from checks. Whatever gets past the guard then fails to import them. */
  get sources(): string[] {
    const places = this.#inUse.flatMap((install) => install.places).filter((place) => place !== ".");
    return this.around.checkouts.roots.flatMap((root) => places.map((place) => join(root, place)));
  }

  get wrapsPrograms(): boolean {
    return this.#inUse.length > 0;
  }

  async write(slot: Slot, { guardDir, programsDir }: { guardDir: string; programsDir: string }): Promise<void> {
    const { checkouts, variables } = this.around;
    const guard = pythonGuard({ checkouts: checkouts.roots, slotsDir: dirname(slot.dir), tree: slot.tree });
    await writeFile(join(guardDir, "sitecustomize.py"), guard);
    if (!this.wrapsPrograms) return;

    // A command such as `PYTHONPATH=tests pytest` drops the guard from that variable, and these put it back.
    // Each takes its own folder off PATH, and then starts the real program.
    for (const name of WRAPPED_PROGRAMS.filter((each) => findProgram(each, variables.PATH))) {
      await writeScript(join(programsDir, name), [
        `own=${quoted(`:${programsDir}:`)} path=:$PATH:`,
        'case $path in *"$own"*) path=${path%%"$own"*}:${path#*"$own"};; esac',
        "path=${path#:}; PATH=${path%:}",
        `export PYTHONPATH=${quoted(guardDir)}"\${PYTHONPATH:+:$PYTHONPATH}"`,
        `exec ${name} "$@"`,
      ]);
    }
  }

  /** What goes on PYTHONPATH in place of the installs that lanes do not use, or that hold a copy of old code. */
  sourcesIn(slot: Slot): string[] {
    if (this.around.plan.setup) return [];
    const bypassed = this.installs.filter((install) => !this.#inUse.includes(install));
    return [...new Set(bypassed.flatMap(({ places }) => places))].map((place) => join(slot.tree, place));
  }
}

function findInstalls(
  { checkouts, shell, home, variables }: Surroundings,
  binFolders: readonly string[],
): PythonInstall[] {
  // A version manager's shims are on PATH, and the interpreters that they start are not.
  const managed = [
    variables.PYENV_ROOT && join(variables.PYENV_ROOT, "versions"),
    variables.ASDF_DATA_DIR && join(variables.ASDF_DATA_DIR, "installs/python"),
    variables.MISE_DATA_DIR && join(variables.MISE_DATA_DIR, "installs/python"),
  ].flatMap((folder) => (folder ? namesIn(folder).map((version) => join(folder, version, "bin")) : []));
  const sites = [
    ...sitesBeside([...binFolders.filter((folder) => isAbsolute(folder)), ...managed]),
    ...userSites(shell, home).map(({ source }) => source),
  ];
  return [...new Set(sites.map(realPathOf))].flatMap((site) => installsIn(site, checkouts));
}
