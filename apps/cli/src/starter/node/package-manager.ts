import type { Project } from "../project.ts";
import type { Manifest } from "./manifest.ts";

interface Commands {
  name: string;
  locks: string[];
  /** Installs exactly what the lock file says. */
  install: string;
  /** Installs where there is no lock file, and leaves none behind. */
  installUnlocked: string;
  /** Goes before a program that the project has installed. */
  exec: string;
  /** Runs a script in each package of the workspace that has it. */
  inEveryMember?: (script: string) => string;
  /** What an install adds besides node_modules. */
  adds?: string[];
}

export interface PackageManager extends Commands {
  lock: string | undefined;
  because: string;
}

const PNPM: Commands = {
  name: "pnpm",
  locks: ["pnpm-lock.yaml"],
  install: "pnpm install --frozen-lockfile",
  installUnlocked: "pnpm install --no-lockfile",
  exec: "pnpm exec",
  inEveryMember: (script) => `pnpm -r run ${script}`,
};
const YARN_CLASSIC: Commands = {
  name: "yarn",
  locks: ["yarn.lock"],
  install: "yarn install --frozen-lockfile",
  installUnlocked: "yarn install --no-lockfile",
  exec: "yarn run",
};
const YARN_MODERN: Commands = {
  ...YARN_CLASSIC,
  install: "yarn install --immutable",
  installUnlocked: "yarn install --no-immutable",
  adds: [".yarn/cache", ".yarn/unplugged", ".yarn/install-state.gz", ".pnp.*", "yarn.lock"],
};
const BUN: Commands = {
  name: "bun",
  locks: ["bun.lock", "bun.lockb"],
  install: "bun install --frozen-lockfile",
  installUnlocked: "bun install --no-save",
  exec: "bun run",
};
const NPM: Commands = {
  name: "npm",
  locks: ["npm-shrinkwrap.json", "package-lock.json"],
  install: "npm ci",
  installUnlocked: "npm install --no-package-lock",
  exec: "npx",
  inEveryMember: (script) => `npm run ${script} --workspaces --if-present`,
};

export const LOCK_FILES: readonly string[] = [PNPM, YARN_CLASSIC, BUN, NPM].flatMap(({ locks }) => locks);

/** The one that package.json names, or else the one whose files are there. */
export function packageManagerOf(project: Project, { packageManager }: Manifest): PackageManager {
  const isModernYarn = packageManager.startsWith("yarn@")
    ? !packageManager.startsWith("yarn@1.")
    : project.has(".yarnrc.yml") || project.text("yarn.lock").includes("\n__metadata:");
  const candidates = [PNPM, isModernYarn ? YARN_MODERN : YARN_CLASSIC, BUN, NPM].map((commands) => {
    return { ...commands, lock: commands.locks.find((lock) => project.has(lock)) };
  });

  const declared = candidates.find(({ name }) => packageManager.split("@")[0] === name);
  if (declared) return { ...declared, because: `package.json has ${declared.name} as its packageManager` };
  const locked = candidates.find(({ lock }) => lock !== undefined);
  if (locked) return { ...locked, because: `there is a ${locked.lock}` };
  return project.has("pnpm-workspace.yaml")
    ? { ...PNPM, lock: undefined, because: "there is a pnpm-workspace.yaml" }
    : { ...NPM, lock: undefined, because: "there is a package.json, and no lock file" };
}
