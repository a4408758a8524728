import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import type { PlanSettings } from "@laneway/domain";
import type { Environment } from "@laneway/runtime";
import { namesIn, realPathOf, statsOf } from "../plain-files.ts";
import { listed } from "../reportable.ts";
import type { Slot } from "../slots/slot.ts";
import { userSites } from "./installed-tools.ts";
import { pythonGuard } from "./python-guard.ts";
import { installsIn, sitesBeside, type PythonInstall } from "./python-installs.ts";
import { NETWORK_VARIABLE, SEARCH_PATH, type Variables } from "./shell-variables.ts";
import type { UsersCheckouts } from "./users-checkouts.ts";

const SYSTEM_FOLDERS = ["/bin", "/sbin", "/usr/bin", "/usr/sbin"];
const PYTHON_MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const SCRATCH_NAME = "redirection";

export interface Surroundings {
  checkouts: UsersCheckouts;
  shell: Environment;
  home: string;
  /** What lanes are to get of the shell's variables. */
  variables: Variables;
  plan: PlanSettings;
}

/** Every way by which a shell leads into the user's own checkout, and how each is led to a lane's worktree instead. */
export class Redirection {
  /** What has been made safe, for the user. Null if nothing led into their checkout. */
  readonly warning: string | null;
  readonly #variables: string[];
  /** Programs on PATH that are links into the checkout, as `npm link` makes them. */
  readonly #linkedPrograms: { link: string; place: string }[];
  readonly #linkedModules: string[];
  readonly #installs: PythonInstall[];
  readonly #guardsPython: boolean;

  constructor(private readonly around: Surroundings) {
    const { checkouts, variables, plan } = around;
    const all = { ...variables, ...plan.env };
    const hasCheckout = checkouts.roots.length > 0;
    const entriesOf = (name: string): string[] => (hasCheckout ? (all[name] ?? "").split(delimiter) : []);
    const linksIn = (name: string): string[] =>
      entriesOf(name)
        .filter(
          (folder) => isAbsolute(folder) && !SYSTEM_FOLDERS.includes(folder) && checkouts.placeOf(folder) === null,
        )
        .flatMap((folder) => namesIn(folder).map((each) => join(folder, each)))
        .filter((path) => statsOf(path)?.isSymbolicLink());

    const programLinks = linksIn("PATH");
    this.#variables = Object.keys(all).filter(
      (name) => (SEARCH_PATH.test(name) || !(name in plan.env)) && !NETWORK_VARIABLE.test(name),
    );
    this.#linkedPrograms = programLinks.flatMap((link) => {
      const place = checkouts.placeOf(link);
      return place === null ? [] : [{ link, place }];
    });
    this.#linkedModules = linksIn("NODE_PATH").filter((link) => checkouts.placeOf(link) !== null);
    this.#installs = hasCheckout
      ? findInstalls(around, [...entriesOf("PATH"), ...programLinks.map((link) => dirname(realPathOf(link)))])
      : [];
    // A check may use an environment that is not on PATH, and `setup` may install the worktree into a shared one.
    this.#guardsPython =
      this.#installs.length > 0 ||
      checkouts.roots.some((root) => PYTHON_MANIFESTS.some((name) => existsSync(join(root, name)))) ||
      /\bpip\d?\b.*\s(-e|--editable)\b/.test(plan.setup?.run ?? "");
    this.warning = this.#describe();
  }

  #describe(): string | null {
    const { checkouts, variables, plan } = this.around;
    const all = { ...variables, ...plan.env };
    const entries = this.#variables.flatMap((name) =>
      (all[name] ?? "")
        .split(delimiter)
        .filter((entry) => checkouts.placeOf(entry) !== null && existsSync(entry))
        .map((entry) => `${entry} in ${name}`),
    );
    const found = [
      ...new Set(entries),
      ...this.#linkedPrograms.map(({ link }) => `the link ${link}`),
      ...this.#installs.map(({ file }) => `the Python install ${file}`),
    ];
    if (found.length === 0) return null;
    const advice = plan.setup ? "" : " The plan has no setup, so lanes have no venv or node_modules of their own.";
    return `Your shell leads into your own checkout, by ${listed(found, 4)}. Lanes use the same paths in their own worktree instead, so that checks test the task's code.${advice}`;
  }

  /** What cannot be made safe, for the user. Null if a check in the slot can only test the lane's own code. */
  leakInto(slot: Slot): string | null {
    const { checkouts, plan } = this.around;
    const [module] = this.#linkedModules;
    if (module !== undefined)
      return `${module}, in NODE_PATH, is a link into your own checkout, so checks would test your files and not the task's. Unset NODE_PATH, or remove the link.`;
    const compiled = this.#installs.find(({ kind, file }) => kind === "compiled" && checkouts.placeOf(file) === null);
    if (compiled && !plan.setup)
      return `${compiled.file} builds and imports your own checkout, so checks would test your files and not the task's.`;
    const around = checkouts.roots.find(
      (root) => slot.dir.startsWith(`${root}/`) && existsSync(join(root, "node_modules")),
    );
    if (around !== undefined)
      return `Lanes work inside your own checkout, so Node would give checks what is in ${around}/node_modules. Set LANEWAY_HOME to a folder outside it.`;
    return null;
  }

  /** Writes what `apply` refers to. Returns the folders that the sandbox has to show. */
  async prepare(slot: Slot): Promise<string[]> {
    if (!this.#guardsPython && this.#linkedPrograms.length === 0) return [];
    const [programs, python] = [
      await slot.scratch(`${SCRATCH_NAME}/bin`),
      await slot.scratch(`${SCRATCH_NAME}/python`),
    ];
    const guard = pythonGuard({ checkouts: this.around.checkouts.roots, slotsDir: dirname(slot.dir), tree: slot.tree });
    await writeFile(join(python, "sitecustomize.py"), guard);
    // A link would not do: where the worktree lacks the file, the search would go on to the user's program.
    for (const { link, place } of this.#linkedPrograms) {
      const quoted = `'${join(slot.tree, place).replaceAll("'", String.raw`'\''`)}'`;
      await writeFile(join(programs, basename(link)), `#!/bin/sh\nexec ${quoted} "$@"\n`, { mode: 0o755 });
    }
    return [programs, python];
  }

  /** A program's whole environment, with no way into the user's checkout left. */
  apply(env: Variables, slot: Slot): Variables {
    const { checkouts, plan } = this.around;
    const redirected = { ...env };
    for (const name of checkouts.roots.length > 0 ? this.#variables : []) {
      const value = env[name];
      if (value !== undefined) redirected[name] = this.#redirect(value, slot);
    }
    const prepend = (name: string, folders: string[]): void => {
      redirected[name] = [...folders, redirected[name]].filter(Boolean).join(delimiter);
    };
    if (this.#linkedPrograms.length > 0) prepend("PATH", [join(slot.dir, SCRATCH_NAME, "bin")]);
    if (this.#guardsPython) {
      // The guard corrects an editable install that the lane uses. These it does not use, or they hold old code.
      const bypassed = this.#installs.filter(({ kind, file }) => kind === "copy" || checkouts.placeOf(file) !== null);
      const sources = plan.setup ? [] : bypassed.flatMap(({ places }) => places.map((place) => join(slot.tree, place)));
      prepend("PYTHONPATH", [join(slot.dir, SCRATCH_NAME, "python"), ...new Set(sources)]);
    }
    return redirected;
  }

  #redirect(value: string, slot: Slot): string {
    const { checkouts } = this.around;
    const entries = value.split(delimiter).map((entry) => {
      const place = checkouts.placeOf(entry);
      if (place !== null) return join(slot.tree, place);
      if (isAbsolute(entry)) return entry;
      // Options such as `--require /path`, which have a path in their midst.
      const root = checkouts.roots.find((each) => entry.includes(`${each}/`));
      return root === undefined ? entry : entry.replaceAll(`${root}/`, () => `${slot.tree}/`);
    });
    return entries.join(delimiter);
  }
}

function findInstalls({ checkouts, shell, home, variables }: Surroundings, binFolders: string[]): PythonInstall[] {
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
