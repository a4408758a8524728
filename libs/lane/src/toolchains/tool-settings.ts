import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "@laneway/runtime";
import { isBehindLink, statsOf, textOf, writeBelow } from "../plain-files.ts";
import { isSecretVariable, logInsIn, netrcForRegistries, variablesNamedIn, withoutLogIns } from "./credentials.ts";
import type { ShellVariables } from "./shell-variables.ts";

/** By their paths in a home. */
const SETTINGS_FILES = [
  [".npmrc", ".yarnrc", ".yarnrc.yml", ".bunfig.toml", ".config/pnpm/rc", ".config/pnpm/config.yaml"],
  [".config/pnpm/auth.ini", "Library/Preferences/pnpm/rc", "Library/Preferences/pnpm/config.yaml"],
  [".config/pip/pip.conf", ".pip/pip.conf", "Library/Application Support/pip/pip.conf", ".config/uv/uv.toml"],
  [".config/pypoetry/config.toml", ".config/pypoetry/auth.toml", ".config/pdm/config.toml", ".condarc"],
  [
    ".cargo/config.toml",
    ".cargo/config",
    ".cargo/credentials.toml",
    ".config/go/env",
    "Library/Application Support/go/env",
  ],
  [".m2/settings.xml", ".m2/toolchains.xml", ".gradle/gradle.properties", ".gemrc", ".bundle/config"],
  [".tool-versions", ".asdfrc", ".config/mise/config.toml"],
].flat();
/** The user's own checkout may say which variable holds its registry's token. A task's copy is not asked. */
const PROJECT_SETTINGS_FILES = [".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml"];
const NETRC = ".netrc";

/** A setting that names a place to write to. Lanes would share that place, and the sandbox would refuse them. */
const PLACE_TO_WRITE =
  /^[ \t]*"?(prefix|cache|(cache|store|state|global|global-?bin|target|logs)-?(dir|folder)|GO(PATH|BIN|(MOD)?CACHE)|BUNDLE_PATH)"?[ \t=:].*$|<localRepository>.*?<\/localRepository>/gim;

interface SettingsFile {
  /** In a lane's home. */
  path: string;
  source: string;
  text: string;
}

/** Where the user's copy of a file is, if a variable has moved it. */
function sourceOf(path: string, shell: Environment, home: string): string {
  const movedFiles: Environment = {
    ".npmrc": shell.NPM_CONFIG_USERCONFIG ?? shell.npm_config_userconfig,
    ".config/pip/pip.conf": shell.PIP_CONFIG_FILE,
    ".config/uv/uv.toml": shell.UV_CONFIG_FILE,
    ".config/go/env": shell.GOENV,
    [NETRC]: shell.NETRC,
  };
  const movedFolders: Environment = {
    ".config": shell.XDG_CONFIG_HOME,
    ".cargo": shell.CARGO_HOME,
    ".gradle": shell.GRADLE_USER_HOME,
  };
  const [folder = "", ...rest] = path.split("/");
  return movedFiles[path] || join(movedFolders[folder] || join(home, folder), ...rest);
}

/** The user's settings for package managers. A lane's home has copies, whose log-ins are there only during `setup`. */
export class ToolSettings {
  static readonly NONE = new ToolSettings([], "");
  readonly #withLogIns: readonly SettingsFile[];

  private constructor(
    private readonly files: readonly SettingsFile[],
    private readonly netrc: string,
  ) {
    this.#withLogIns = files.filter(({ text }) => withoutLogIns(text) !== text);
  }

  /** Also adds to `variables` the secrets that the files hold, and the variables that they refer to. */
  static read(shell: Environment, home: string, checkouts: readonly string[], variables: ShellVariables): ToolSettings {
    const files = SETTINGS_FILES.flatMap((path) => {
      const source = sourceOf(path, shell, home);
      const text = textOf(source)?.replace(PLACE_TO_WRITE, "");
      return text === undefined ? [] : [{ path, source, text }];
    });
    const texts = [
      ...files.map(({ text }) => text),
      ...checkouts.flatMap((root) => PROJECT_SETTINGS_FILES.flatMap((name) => textOf(join(root, name)) ?? [])),
    ];
    for (const text of texts) addNamedVariables(text, shell, variables);
    const written = files.flatMap(({ text }) => logInsIn(text));
    variables.secrets.push(...written.filter((logIn) => variablesNamedIn(logIn).length === 0));

    const indexVariables = Object.entries(variables.common).map(([name, value]) => `${name}=${value}`);
    const netrc = netrcForRegistries(
      textOf(sourceOf(NETRC, shell, home)) ?? "",
      [...texts, ...indexVariables].join("\n"),
    );
    variables.secrets.push(...netrc.passwords);
    return new ToolSettings(files, netrc.text);
  }

  /** The user's own files that hold a log-in, which the sandbox has to hide. */
  get filesWithLogIns(): string[] {
    return this.#withLogIns.map(({ source }) => source);
  }

  /** What can bear on the result of a `setup`. */
  get publicTexts(): string[] {
    return this.files.map(({ text }) => withoutLogIns(text));
  }

  /** Leaves alone a file that is there already, which `setup` may have changed. */
  copyTo(home: string): void {
    for (const { path, text } of this.files) {
      if (!statsOf(join(home, path))) writeBelow(home, path, withoutLogIns(text));
    }
  }

  async withLogIns<Result>(home: string, setup: () => Promise<Result>): Promise<Result> {
    try {
      for (const { path, text } of this.#withLogIns) writeBelow(home, path, text);
      if (this.netrc !== "") writeBelow(home, NETRC, this.netrc);
      return await setup();
    } finally {
      if (this.netrc !== "") rmSync(join(home, NETRC), { force: true, recursive: true });
      for (const { path, text } of this.#withLogIns) {
        // What `setup` has added to the file stays.
        const isPlainFile = !isBehindLink(home, path) && statsOf(join(home, path))?.isFile();
        writeBelow(home, path, withoutLogIns((isPlainFile && textOf(join(home, path))) || text));
      }
    }
  }
}

function addNamedVariables(text: string, shell: Environment, variables: ShellVariables): void {
  const inLogIns = logInsIn(text).flatMap(variablesNamedIn);
  for (const name of variablesNamedIn(text)) {
    const value = shell[name];
    if (value === undefined || /^(LANEWAY_|XDG_|(HOME|PWD|TMPDIR|PATH)$)/.test(name)) continue;
    if (inLogIns.includes(name) || isSecretVariable(name)) {
      variables.setupOnly[name] = value;
      variables.secrets.push(value);
      // Yarn refuses to do anything while a variable that its settings name is unset.
      variables.common[name] = "";
    } else {
      variables.setupOnly[name] = value;
      variables.secrets.push(...logInsIn(value));
      variables.common[name] = withoutLogIns(value);
    }
  }
}
