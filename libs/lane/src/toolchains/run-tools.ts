import { statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { digestOf } from "@laneway/domain";
import { findProgram } from "@laneway/process";
import type { LaneContext } from "../lane.ts";
import { confinementOf } from "../network/confinement.ts";
import { realPathOf, textOf } from "../plain-files.ts";
import type { WorkerSettings } from "../settings.ts";
import { handedOutVariables, inheritedVariables } from "../workbench/environment.ts";
import { InstalledTools, toolchainRoots } from "./installed-tools.ts";
import { Redirection } from "./redirection.ts";
import { SEARCH_PATH, toolVariablesOf, type ShellVariables, type Variables } from "./shell-variables.ts";
import { ToolSettings } from "./tool-settings.ts";
import { toolchainFolders } from "./toolchain-folders.ts";
import { UsersCheckouts } from "./users-checkouts.ts";
import { versionFilesFor } from "./version-files.ts";

const MOST_RUNS = 100;
/** What one of these has installed may not work with another version of it. */
const INTERPRETERS = ["node", "python3", "python", "ruby", "java", "go", "rustc", "bun", "deno", "php"];
/** Variables that choose a version or a source of packages. Others, such as PATH, differ from shell to shell for nothing. */
const BEARS_ON_SETUP =
  /_VERSION$|TOOLCHAIN$|FLAGS$|^(CC|CXX|JAVA_HOME|CONDA_PREFIX)$|^(P?NPM_CONFIG|YARN|PIP|UV|POETRY|BUNDLE)_/i;

const known = new WeakMap<WorkerSettings, Map<string, RunTools>>();

/** The tools that one run's lanes get. On a laptop they are the user's, and a service has only what is on its PATH. */
export class RunTools {
  readonly settings: ToolSettings;
  readonly redirection: Redirection;
  readonly versionFiles: ReadonlyMap<string, string>;
  readonly #installed: InstalledTools;
  readonly #variables: ShellVariables;
  readonly #checkouts: UsersCheckouts;
  /** Where the tools are. The sandbox has an empty /tmp and /run, and has to show those that lie there. */
  readonly folders: string[];
  /** The same for a confined lane, which is shown nothing else of the user's. */
  readonly toolchainFolders: string[];
  readonly #digests = new Map<string, string>();

  /** Looking takes some hundred calls to the file system, so it is done once for a run and a shell. */
  static of(lane: LaneContext): RunTools {
    const { settings } = lane.worker;
    const runs = known.get(settings) ?? new Map<string, RunTools>();
    known.set(settings, runs);
    if (runs.size >= MOST_RUNS) runs.clear();
    const key = keyOf(lane);
    const tools = runs.get(key) ?? new RunTools(lane);
    runs.set(key, tools);
    return tools;
  }

  /** For when the user is asked to mend something, after which it has to be looked at anew. */
  static forget(lane: LaneContext): void {
    known.get(lane.worker.settings)?.delete(keyOf(lane));
  }

  private constructor({ worker, mirror, assignment }: LaneContext) {
    const { env, local } = worker.settings;
    const home = env.HOME ?? "/";
    const checkouts = UsersCheckouts.find(mirror, env, home);
    const found = toolVariablesOf(local ? env : {});
    this.settings = local ? ToolSettings.read(env, home, checkouts.roots, found) : ToolSettings.NONE;
    this.#installed = local ? InstalledTools.find(env, home) : InstalledTools.NONE;
    this.#checkouts = checkouts;
    this.versionFiles = local && checkouts.own !== null ? versionFilesFor(checkouts.own) : new Map();

    const variables = { ...inheritedVariables(env), ...toolchainRoots(env, home), ...found.common };
    const handedOut = handedOutVariables(worker.settings);
    this.#variables = { ...found, common: { ...variables, ...handedOut } };
    const handedOutPaths = Object.entries(handedOut).filter(([name]) => SEARCH_PATH.test(name));
    this.redirection = new Redirection({
      checkouts,
      shell: env,
      home,
      variables: { ...variables, ...Object.fromEntries(handedOutPaths) },
      plan: assignment.settings,
    });

    const named = [env.VIRTUAL_ENV ?? "", ...Object.values(variables)].flatMap((value) => value.split(delimiter));
    // A program in `bin` needs the `lib` beside it.
    const prefixes = named.filter((path) => path.endsWith("/bin")).map((path) => dirname(realPathOf(path)));
    const folders = [home, ...this.#installed.sources, ...named, ...prefixes];
    // The desktop session's own folder holds its sockets, which no lane may reach.
    this.folders = local
      ? [...new Set(folders.filter((path) => isAbsolute(path) && !/^\/run\/user(\/\d+)?$/.test(path)))]
      : [];

    const isTools = (path: string): boolean =>
      isAbsolute(path) && !/^\/run\/user(\/\d+)?$/.test(path) && checkouts.placeOf(path) === null;
    const searched = (variables.PATH ?? "").split(delimiter).filter(isTools);
    const isConfined = confinementOf({ worker, assignment }) !== undefined;
    this.toolchainFolders = isConfined
      ? toolchainFolders(searched, [...this.#installed.sources, ...named].filter(isTools), home).filter(isTools)
      : [];
  }

  /** The folders in which the user works on the repository. */
  get usersCheckouts(): readonly string[] {
    return this.#checkouts.roots;
  }

  get secrets(): readonly string[] {
    return this.#variables.secrets;
  }

  variablesFor(role: string): Variables {
    const { common, setupOnly } = this.#variables;
    return role === "setup" ? { ...common, ...setupOnly } : common;
  }

  /** Gives a lane's home the user's settings, and links to what they have installed. */
  furnish(home: string): void {
    this.settings.copyTo(home);
    this.#installed.linkInto(home);
  }

  /** Changes with whatever would make `command` install something else, or judge the same files otherwise. */
  digestFor(command: string): string {
    const { common } = this.#variables;
    const folders = (common.PATH ?? "").split(delimiter).filter((folder) => this.#checkouts.placeOf(folder) === null);
    const identify = (name: string): string | null => {
      const found = findProgram(name, folders.join(delimiter));
      return found === undefined ? null : `${realPathOf(found)} ${statSync(found).mtimeMs}`;
    };
    const digest =
      this.#digests.get(command) ??
      digestOf({
        programs: [
          ...INTERPRETERS,
          ...command.split(/[\s;&|()]+/).filter((word) => /^(\/[\w./+-]+|[\w.+-]+)$/.test(word)),
        ].map(identify),
        chosenVersions: [common.PYENV_ROOT, common.RBENV_ROOT, common.NODENV_ROOT].map((root) =>
          root ? textOf(join(root, "version")) : null,
        ),
        variables: Object.entries(common)
          .filter(([name]) => BEARS_ON_SETUP.test(name))
          .toSorted(([a], [b]) => a.localeCompare(b)),
        settings: this.settings.publicTexts,
        versionFiles: [...this.versionFiles],
      });
    this.#digests.set(command, digest);
    return digest;
  }
}

/** An amendment can change the plan's `setup`, `env` and `confine` in the middle of a run. */
function keyOf({ assignment: { run, settings } }: LaneContext): string {
  return JSON.stringify([run, settings.setup, settings.env, settings.confine]);
}
