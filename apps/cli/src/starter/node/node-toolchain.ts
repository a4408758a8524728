import { combined, type Guess, type Toolchain } from "../guess.ts";
import type { Project } from "../project.ts";
import { dependsOn, type Manifest, manifestAt, type Member, membersOf } from "./manifest.ts";
import { nodeChecks } from "./node-checks.ts";
import { LOCK_FILES, type PackageManager, packageManagerOf } from "./package-manager.ts";
import { changesFiles, isPlaceholder, onlyReports, textOfScript, watches } from "./scripts.ts";

const INSTALL_SETTINGS = ["pnpm-workspace.yaml", ".npmrc", ".yarnrc", ".yarnrc.yml", ".pnpmfile.cjs", "bunfig.toml"];
const INSTALL_SOURCES = ["patches/*.patch", ".yarn/patches", "**/*.prisma", ".nvmrc", ".node-version"];
const FORMAT_SCRIPTS = ["format", "fmt", "format:write", "format:fix", "prettier:write", "prettier:fix", "prettier"];
const FORMATTERS = [
  { dependency: "prettier", command: "prettier --write ." },
  { dependency: "@biomejs/biome", command: "biome format --write ." },
];

function installOf(project: Project, root: Manifest, members: Member[], manager: PackageManager): Partial<Toolchain> {
  const { lock, because, adds = [] } = manager;
  const hasDependencies = Object.keys({ ...root.dependencies, ...root.devDependencies }).length > 0;
  if (!lock && !hasDependencies && members.length === 0) return {};

  const isWorkspace = members.length > 0;
  const usesHusky = /\bhusky\b/.test(textOfScript(root, "prepare") + textOfScript(root, "postinstall"));
  const added = [...adds, ...(usesHusky ? [".husky/_"] : [])];
  const otherLocks = LOCK_FILES.filter((file) => file !== lock && project.has(file));
  return {
    setup: [{ run: lock ? manager.install : manager.installUnlocked, because }],
    inputs: [
      ...(lock ? [lock] : []),
      isWorkspace ? "**/package.json" : "package.json",
      ...project.present(...INSTALL_SETTINGS, ...INSTALL_SOURCES),
    ],
    // A kept path is never committed, so those that the project commits are not kept.
    keep: [
      isWorkspace ? "**/node_modules" : "node_modules",
      ...added.filter((path) => project.present(path).length === 0),
    ],
    notes: otherLocks.map((file) => `Took ${manager.name}, although there is also a ${file}.`),
  };
}

function formatterOf(root: Manifest, manager: PackageManager): Guess | undefined {
  const script = FORMAT_SCRIPTS.find((name) => {
    const text = textOfScript(root, name);
    return !isPlaceholder(text) && !onlyReports(text) && !watches(text);
  });
  if (script) return { run: `${manager.name} run ${script}`, because: `package.json has the script ${script}` };
  const formatter = FORMATTERS.find(({ dependency }) => dependsOn(root, dependency));
  if (!formatter) return undefined;
  return { run: `${manager.exec} ${formatter.command}`, because: `package.json depends on ${formatter.dependency}` };
}

function lintFixerOf(root: Manifest, manager: PackageManager): Guess | undefined {
  const script = ["lint:fix", "lint"].find((name) => changesFiles(textOfScript(root, name)));
  if (!script) return undefined;
  return { run: `${manager.name} run ${script}`, because: `the script ${script} in package.json changes files` };
}

export function nodeToolchain(project: Project): Partial<Toolchain> {
  if (!project.has("package.json")) return {};
  const root = manifestAt(project, "package.json");
  if (!root) return { notes: ["package.json is not valid JSON, so nothing was taken from it."] };
  const members = membersOf(project, root);
  const manager = packageManagerOf(project, root);
  // The formatter goes last, to tidy what the linter has changed.
  const fix = [lintFixerOf(root, manager), formatterOf(root, manager)].filter((guess) => guess !== undefined);
  return combined([installOf(project, root, members, manager), { fix }, nodeChecks(root, members, manager)]);
}
