import { existsSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import type { PlanSettings } from "@laneway/domain";
import type { Environment } from "@laneway/runtime";
import { emptyFolder } from "@laneway/workspace";
import { isWithin, namesIn, realPathOf, statsOf } from "../plain-files.ts";
import { listed } from "../reportable.ts";
import type { Slot } from "../slots/slot.ts";
import { PythonRedirection } from "./python-redirection.ts";
import { quoted, writeScript } from "./scripts.ts";
import { NETWORK_VARIABLE, SEARCH_PATH, type Variables } from "./shell-variables.ts";
import type { UsersCheckouts } from "./users-checkouts.ts";

const SYSTEM_FOLDERS = ["/bin", "/sbin", "/usr/bin", "/usr/sbin"];

export interface Surroundings {
  checkouts: UsersCheckouts;
  shell: Environment;
  home: string;
  /** The variables that lanes inherit, as far as they choose a tool or say where to look for code. */
  variables: Variables;
  plan: PlanSettings;
}

function foldersIn(slot: Slot): { programsDir: string; guardDir: string } {
  return { programsDir: join(slot.dir, "programs"), guardDir: join(slot.dir, "python") };
}

/** Every way by which a shell leads into the user's own checkout, and how each is led to a lane's worktree instead. */
export class Redirection {
  /** What has been made safe, for the user. Null if nothing led into their checkout. */
  readonly warning: string | null;
  /** Those that are redirected. Of the plan's own, only search paths are: any other is taken to mean what it says. */
  readonly #variables: Variables;
  /** Programs on PATH that are links into the checkout, as `npm link` makes them. */
  readonly #linkedPrograms: { link: string; place: string }[];
  readonly #linkedModule: string | undefined;
  readonly #python: PythonRedirection;

  constructor(private readonly around: Surroundings) {
    const { checkouts, variables, plan } = around;
    const all = checkouts.roots.length === 0 ? [] : Object.entries({ ...variables, ...plan.env });
    this.#variables = Object.fromEntries(
      all.filter(([name]) => (SEARCH_PATH.test(name) || !(name in plan.env)) && !NETWORK_VARIABLE.test(name)),
    );

    const programLinks = this.#linksIn("PATH");
    this.#linkedPrograms = programLinks.flatMap((link) => {
      const place = checkouts.placeOf(link);
      return place === null ? [] : [{ link, place }];
    });
    this.#linkedModule = this.#linksIn("NODE_PATH").find((link) => checkouts.placeOf(link) !== null);
    // pipx and uv link each tool's program to an environment of its own.
    const linkedFolders = programLinks.map((link) => dirname(realPathOf(link)));
    this.#python = new PythonRedirection(around, [...this.#entriesOf("PATH"), ...linkedFolders]);
    this.warning = this.#describe();
  }

  /** Folders of the user's checkout that a sandbox is to hide from checks. */
  get hiddenFromChecks(): string[] {
    return this.#python.sources;
  }

  /** What cannot be made safe, for the user. Null if these checks can only test the lane's own code. */
  leakInto(slot: Slot, checks: readonly string[]): string | null {
    const effect = "so checks would test your files and not the task's";
    if (this.#linkedModule !== undefined)
      return `${this.#linkedModule}, in NODE_PATH, is a link into your own checkout, ${effect}. Unset NODE_PATH, or remove the link.`;

    const holder = this.around.checkouts.roots.find((root) => isWithin(root, slot.dir));
    if (holder !== undefined && existsSync(join(holder, "node_modules")))
      return `Lanes work inside your own checkout, where Node finds ${holder}/node_modules, ${effect}. Set LANEWAY_HOME to a folder outside it.`;

    const throughPython = this.#python.leakInto(checks);
    return throughPython && `${throughPython}, ${effect}.`;
  }

  /** Writes what `apply` refers to. Returns the folders that the sandbox has to show. */
  async prepare(slot: Slot): Promise<string[]> {
    if (!this.#python.isNeeded && this.#linkedPrograms.length === 0) return [];
    const folders = foldersIn(slot);
    await Promise.all(Object.values(folders).map(emptyFolder));
    await this.#python.write(slot, folders);
    // A link would not do: where the worktree lacks the file, the search would go on to the user's program.
    for (const { link, place } of this.#linkedPrograms)
      await writeScript(join(folders.programsDir, basename(link)), [`exec ${quoted(join(slot.tree, place))} "$@"`]);
    return Object.values(folders);
  }

  /** A program's environment, with no way into the user's checkout left. */
  apply(env: Variables, slot: Slot): Variables {
    const redirected = { ...env };
    for (const name of Object.keys(this.#variables)) {
      const entries = env[name]?.split(delimiter);
      if (entries) redirected[name] = entries.map((entry) => this.#redirect(entry, slot)).join(delimiter);
    }
    const prepend = (name: string, folders: string[]): void => {
      redirected[name] = [...folders, redirected[name]].filter(Boolean).join(delimiter);
    };
    const { programsDir, guardDir } = foldersIn(slot);
    if (this.#linkedPrograms.length > 0 || this.#python.wrapsPrograms) prepend("PATH", [programsDir]);
    if (this.#python.isNeeded) prepend("PYTHONPATH", [guardDir, ...this.#python.sourcesIn(slot)]);
    return redirected;
  }

  #redirect(entry: string, slot: Slot): string {
    const { checkouts } = this.around;
    const place = checkouts.placeOf(entry);
    if (place !== null) return join(slot.tree, place);
    if (isAbsolute(entry)) return entry;
    // Options such as `--require /path` have a path in their midst.
    const root = checkouts.roots.find((each) => entry.includes(`${each}/`));
    return root === undefined ? entry : entry.replaceAll(`${root}/`, () => `${slot.tree}/`);
  }

  #entriesOf(name: string): string[] {
    return this.#variables[name]?.split(delimiter) ?? [];
  }

  /** The links in those folders of a search path that are neither the system's nor in the checkout. */
  #linksIn(name: string): string[] {
    const { checkouts } = this.around;
    return this.#entriesOf(name)
      .filter((folder) => isAbsolute(folder) && !SYSTEM_FOLDERS.includes(folder) && checkouts.placeOf(folder) === null)
      .flatMap((folder) => namesIn(folder).map((each) => join(folder, each)))
      .filter((path) => statsOf(path)?.isSymbolicLink());
  }

  #describe(): string | null {
    const { checkouts, plan } = this.around;
    const entries = Object.keys(this.#variables).flatMap((name) =>
      this.#entriesOf(name)
        .filter((entry) => checkouts.placeOf(entry) !== null && existsSync(entry))
        .map((entry) => `${entry} in ${name}`),
    );
    const ways = [
      ...new Set(entries),
      ...this.#linkedPrograms.map(({ link }) => `the link ${link}`),
      ...this.#python.installs.map(({ file }) => `the Python install ${file}`),
    ];
    if (ways.length === 0) return null;
    const advice = " The plan has no setup, so a lane has no venv or node_modules of its own.";
    return (
      `Your shell leads into your own checkout, by ${listed(ways, 4)}. Lanes use the same paths in their own worktree ` +
      `instead, so that checks test the task's code.${plan.setup || entries.length === 0 ? "" : advice}`
    );
  }
}
