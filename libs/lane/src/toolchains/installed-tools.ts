import { copyFileSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "@laneway/runtime";
import { makeWayTo, namesIn, statsOf, writeBelow } from "../plain-files.ts";
import type { Variables } from "./shell-variables.ts";

/** Version managers find their toolchains through `HOME`, and a lane has a home of its own. */
const TOOLCHAIN_ROOTS = {
  RUSTUP_HOME: ".rustup",
  PYENV_ROOT: ".pyenv",
  RBENV_ROOT: ".rbenv",
  NODENV_ROOT: ".nodenv",
  VOLTA_HOME: ".volta",
  ASDF_DATA_DIR: ".asdf",
  MISE_DATA_DIR: ".local/share/mise",
  NVM_DIR: ".nvm",
  FNM_DIR: ".local/share/fnm",
  SDKMAN_DIR: ".sdkman",
};
/** Scripts load these by a path below `$HOME`, as in `. ~/.nvm/nvm.sh`. */
const LOADED_FROM_HOME = ["NVM_DIR", "SDKMAN_DIR"] as const;

/**
 * Folders into which tools install things for a user, and how far below each one installed thing lies. A lane's home
 * has a link to each such thing, in folders of its own. So `setup` can install more beside them, and only for its lane.
 */
const INSTALL_FOLDERS = {
  ".cache/ms-playwright": 1,
  "Library/Caches/ms-playwright": 1,
  ".cache/puppeteer": 2,
  ".cache/Cypress": 2,
  "Library/Caches/Cypress": 2,
  ".cache/node/corepack": 3,
  ".local/share/uv/python": 1,
  ".local/share/gem": 4,
  ".gem/ruby": 3,
};
/** A file beside the installed things is a tool's own record, which it may want to write. */
const LARGEST_COPIED_BYTES = 64 * 1024;

/** The variables that lead version managers to the toolchains which the user has installed. */
export function toolchainRoots(env: Environment, home: string): Variables {
  const roots = Object.entries(TOOLCHAIN_ROOTS).map(
    ([name, path]) => [name, env[name] ?? inUsersHome(path, env, home)] as const,
  );
  return Object.fromEntries(roots.filter(([, path]) => existsSync(path)));
}

function inUsersHome(path: string, env: Environment, home: string): string {
  const moved: Environment = {
    ".cache/node/corepack": env.COREPACK_HOME,
    ".cache": env.XDG_CACHE_HOME,
    ".local/share": env.XDG_DATA_HOME,
  };
  const found = Object.entries(moved)
    .flatMap(([folder, to]) => (to && `${path}/`.startsWith(`${folder}/`) ? [join(to, path.slice(folder.length))] : []))
    .find((each) => existsSync(each));
  return found ?? join(home, path);
}

/** Python's user sites, one for each version, by their paths in a lane's home. */
export function userSites(env: Environment, home: string): { path: string; source: string }[] {
  const base = env.PYTHONUSERBASE || join(home, ".local");
  const onLinux = namesIn(join(base, "lib")).map((version) => ({
    path: `.local/lib/${version}/site-packages`,
    source: join(base, "lib", version, "site-packages"),
  }));
  const onMacOs = namesIn(join(home, "Library/Python"))
    .map((version) => `Library/Python/${version}/lib/python/site-packages`)
    .map((path) => ({ path, source: join(home, path) }));
  return [...onLinux, ...onMacOs].filter(({ source }) => existsSync(source));
}

/** What the user has installed under their home: browsers, package managers, interpreters and Python packages. */
export class InstalledTools {
  static readonly NONE = new InstalledTools([], []);

  private constructor(
    private readonly folders: readonly { path: string; source: string; depth: number }[],
    private readonly sites: readonly { path: string; source: string }[],
  ) {}

  static find(env: Environment, home: string): InstalledTools {
    const roots = toolchainRoots(env, home);
    const folders = [
      ...Object.entries(INSTALL_FOLDERS).map(([path, depth]) => ({
        path,
        depth,
        source: inUsersHome(path, env, home),
      })),
      ...LOADED_FROM_HOME.map((name) => ({ path: TOOLCHAIN_ROOTS[name], depth: 0, source: roots[name] ?? "" })),
    ];
    return new InstalledTools(
      folders.filter(({ source }) => existsSync(source)),
      userSites(env, home),
    );
  }

  get sources(): string[] {
    return [...this.folders, ...this.sites].map(({ source }) => source);
  }

  /** Leaves alone whatever is there already. */
  linkInto(home: string): void {
    for (const { path, source, depth } of this.folders) linkBelow(home, path, source, depth);
    // Through links, `pip install --user` would remove the user's own files when it upgrades a package.
    for (const { path, source } of this.sites) {
      const file = join(path, "laneway-user-site.pth");
      const line = `import site; site.addsitedir(${JSON.stringify(source)})\n`;
      if (!statsOf(join(home, file))) writeBelow(home, file, line);
    }
  }
}

function linkBelow(home: string, path: string, source: string, depth: number): void {
  const names = depth === 0 ? [] : namesIn(source);
  // Hidden entries are locks, and Playwright's record of which projects use a browser.
  for (const name of names.filter((each) => !/^(\.|__dirlock)/.test(each)))
    linkBelow(home, join(path, name), join(source, name), depth - 1);

  const stats = statsOf(source);
  if (names.length > 0 || !stats || (depth > 0 && stats.isDirectory()) || statsOf(join(home, path))) return;
  if (stats.isFile() && stats.size <= LARGEST_COPIED_BYTES) copyFileSync(source, makeWayTo(home, path));
  else symlinkSync(source, makeWayTo(home, path));
}
