import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inScope, parseHostPattern } from "@laneway/domain";
import { decodeText } from "@laneway/plan-file";
import type { Environment } from "@laneway/runtime";
import type { Project } from "./project.ts";

/** Where one language's packages come from. */
interface Ecosystem {
  /** Any of these shows that the project uses it. */
  evidence: string[];
  usualHosts: string[];
  /** The project's lock files and settings, and the user's settings and variables, which may name other hosts. */
  projectFiles?: string[];
  usersFiles?: string[];
  variables?: RegExp;
}

const ECOSYSTEMS: Ecosystem[] = [
  {
    evidence: ["**/package.json"],
    usualHosts: ["registry.npmjs.org"],
    projectFiles: [
      "package-lock.json",
      "npm-shrinkwrap.json",
      "pnpm-lock.yaml",
      "yarn.lock",
      ".npmrc",
      ".yarnrc",
      ".yarnrc.yml",
      "bunfig.toml",
    ],
    usersFiles: [".npmrc", ".yarnrc", ".yarnrc.yml", ".bunfig.toml", ".config/pnpm/rc"],
    variables: /^(p?npm_config|yarn|bun_config|corepack)_\w*registry(_server)?$/i,
  },
  { evidence: ["yarn.lock", ".yarnrc.yml"], usualHosts: ["registry.yarnpkg.com", "repo.yarnpkg.com"] },
  {
    evidence: [
      "**/pyproject.toml",
      "setup.py",
      "setup.cfg",
      "Pipfile",
      "**/requirements*.txt",
      "requirements/*.txt",
      "**/conftest.py",
    ],
    usualHosts: ["pypi.org", "files.pythonhosted.org"],
    projectFiles: ["uv.lock", "poetry.lock", "Pipfile", "uv.toml", "requirements*.txt", "requirements/*.txt"],
    usersFiles: [".config/pip/pip.conf", ".pip/pip.conf", ".config/uv/uv.toml"],
    variables: /^(PIP|UV)_\w*INDEX(_URL)?$/,
  },
  {
    evidence: ["**/Cargo.toml"],
    usualHosts: ["index.crates.io", "static.crates.io"],
    projectFiles: ["Cargo.lock", ".cargo/config.toml"],
    usersFiles: [".cargo/config.toml"],
    variables: /^CARGO_REGISTRIES_\w+_INDEX$/,
  },
  {
    evidence: ["**/go.mod"],
    usualHosts: ["proxy.golang.org", "sum.golang.org"],
    usersFiles: [".config/go/env"],
    variables: /^GOPROXY$/,
  },
  { evidence: ["pom.xml"], usualHosts: ["repo.maven.apache.org"] },
  {
    evidence: ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"],
    usualHosts: ["repo.maven.apache.org", "plugins.gradle.org", "plugins-artifacts.gradle.org", "services.gradle.org"],
  },
  { evidence: ["Gemfile"], usualHosts: ["rubygems.org", "index.rubygems.org"], projectFiles: ["Gemfile.lock"] },
];

/** A line that says where to download from. */
const NAMES_A_SOURCE =
  /registry|index|resolved|resolution|tarball|goproxy|remote:|find-links|\b(url|git|source) = |git\+| @ http/i;
const COMMENT = /(^|\s)[#;].*/;
/** Lock files also link to home pages and to appeals for funding. */
const IS_ONLY_A_LINK = /^\s*"?(url|deprecated|funding|homepage)"?:/;
/** Cargo's lock file names its usual registry so, and never goes there. */
const CRATES_IO_IN_A_LOCK = "https://github.com/rust-lang/crates.io-index";
const HOST_IN_URL = /\b(?:https?|ssh):\/\/(?:[^\s/"']*@)?([\w.-]+(?::\d+)?)(?![\w.${-])/g;
/** A host, and the one that goes with it. */
const COMPANIONS: Record<string, string> = { "github.com": "codeload.github.com" };

/** The hosts that installing the project's packages takes, as entries of `confine.hosts`. No log-in comes with them. */
export function packageHostsOf(project: Project, env: Environment): string[] {
  const used = ECOSYSTEMS.filter(({ evidence }) => project.present(...evidence).length > 0);
  const hosts = used.flatMap(({ usualHosts, projectFiles = [], usersFiles = [], variables }) => {
    const texts = [
      ...project.files.filter((path) => inScope(projectFiles, path)).map((path) => project.text(path)),
      ...usersFiles.map((path) => usersText(join(env.HOME ?? "/", path))),
      ...Object.entries(env).flatMap(([name, value]) => (variables?.test(name) ? [`${name}=${value}`] : [])),
    ];
    return [...usualHosts, ...texts.flatMap(hostsIn)];
  });
  return [...new Set(hosts.flatMap((host) => [host, ...(COMPANIONS[host] ? [COMPANIONS[host]] : [])]))];
}

function hostsIn(text: string): string[] {
  // In an INI file, a list goes on over indented lines that hold nothing but addresses.
  const isSource = (line: string): boolean => NAMES_A_SOURCE.test(line) || /^\s*https?:\/\/\S+\s*$/.test(line);
  return text
    .replaceAll(CRATES_IO_IN_A_LOCK, "")
    .split(/[\r\n]+/)
    .map((line) => line.replace(COMMENT, ""))
    .filter((line) => isSource(line) && !IS_ONLY_A_LINK.test(line))
    .flatMap((line) => [...line.matchAll(HOST_IN_URL)])
    .map(([, host = ""]) => host.toLowerCase().replace(/^localhost\b/, "127.0.0.1"))
    .filter((host) => parseHostPattern(host) !== null);
}

function usersText(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch {
    return "";
  }
}
