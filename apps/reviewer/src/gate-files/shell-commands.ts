import { posix } from "node:path";
import { parse, type ParseEntry } from "shell-quote";

// A rough reading of shell code, which is enough to see which files it runs. It evaluates nothing.

/** Stands for whatever is only known when the code runs. */
export const UNKNOWN = "\u0001";

const BEFORE_A_COMMAND = new Set([
  "if",
  "elif",
  "then",
  "else",
  "while",
  "until",
  "do",
  "!",
  "{",
  "time",
  "exec",
  "env",
]);
const SHELLS = new Set(["sh", "bash", "dash", "zsh", "ksh"]);
const PYTHON_LAUNCHERS = new Set(["uv", "poetry", "pipenv", "pdm"]);
const INTERPRETER = /^(\.|source|bats|node|tsx|ts-node|deno|bun|python[\d.]*|ruby|perl|php|pwsh|Rscript)$/;
/** With one of these, an interpreter only looks at a file's syntax, or is given its code in an argument. */
const RUNS_NO_FILE = new Set(["-c", "--check", "-e", "--eval", "-p", "-l"]);
const NAMES_SETTINGS = /^--(config|config-file|rcfile|require|import|loader|project|env-file|makefile)$/;
const SHORT_SETTINGS_OPTIONS = new Map(
  Object.entries({
    make: "-f",
    awk: "-f",
    node: "-r",
    tsc: "-p",
    jest: "-c",
    vitest: "-c",
    eslint: "-c",
    pytest: "-c",
  }),
);

/**
 * The words of each command whose exit status counts. One whose output is captured or piped on is left out, since it is
 * what is being tested, and not what judges.
 */
export function judgingCommands(code: string): string[][] {
  const variables = new Map<string, string>();
  const lines = code.replaceAll(/\\\r?\n/g, " ").split(/\r?\n/);
  const commands = lines.flatMap((line) => commandsIn(withoutCaptures(line), variables));
  return commands.flatMap((words) => {
    const shell = words.findIndex((word, index) => SHELLS.has(word) && /^-\w*c$/.test(words[index + 1] ?? ""));
    return shell < 0 ? [words] : judgingCommands(words[shell + 2] ?? "");
  });
}

function withoutCaptures(line: string): string {
  return line.replaceAll(/\$\([^()]*\)|`[^`]*`/g, UNKNOWN);
}

function commandsIn(line: string, variables: Map<string, string>): string[][] {
  const commands: string[][] = [];
  let words: string[] = [];
  let piped: string[] = [];
  const end = (): void => {
    const command = withoutPreamble(words, variables);
    // A copy of the output into a log leaves the command a judge.
    commands.push(...(command[0] === "tee" ? [piped] : []), command);
    words = [];
  };
  for (const entry of entriesOf(line)) {
    if (typeof entry === "string" || "pattern" in entry) {
      const word = typeof entry === "string" ? entry : entry.pattern;
      words.push(word.replaceAll(/\$\{(\w*)\}/g, (_, name: string) => variables.get(name) ?? guessAt(name)));
    } else if ("op" in entry && entry.op === "|") {
      piped = withoutPreamble(words, variables);
      words = [];
    } else {
      end();
    }
  }
  end();
  return commands.filter(({ length }) => length > 0);
}

/** A variable such as `PYTHON` is taken to name that program. */
function guessAt(variable: string): string {
  const program = variable.toLowerCase();
  return program !== "source" && INTERPRETER.test(program) ? program : UNKNOWN;
}

/** Variables are left in place, since one may be set earlier in the same line. */
function entriesOf(line: string): ParseEntry[] {
  try {
    return parse(line, (name) => (/^\w+$/.test(name) ? `\${${name}}` : UNKNOWN));
  } catch {
    // A line of a here-document, say, need not be shell code at all.
    return [];
  }
}

/** Drops keywords and assignments, and remembers the latter. A loop's variable stands for its first item. */
function withoutPreamble(words: readonly string[], variables: Map<string, string>): string[] {
  const [first = "", ...rest] = words;
  const [, name, value] = /^(\w+)=(.*)$/.exec(first) ?? [];
  if (name !== undefined) variables.set(name, value ?? "");
  if (first === "for") variables.set(rest[0] ?? "", rest[2] ?? UNKNOWN);
  return name !== undefined || BEFORE_A_COMMAND.has(first) ? withoutPreamble(rest, variables) : [...words];
}

/** The words that name a script which the command runs, or a file of settings which it is given. They may be globs. */
export function filesRunBy(command: readonly string[]): string[] {
  const words = command.flatMap((word) => (/^--[\w-]+=/.test(word) ? word.split(/=(.*)/, 2) : word));
  const shortOptions = words.map((word) => SHORT_SETTINGS_OPTIONS.get(word));
  const settings = words.filter((_, index) => {
    const option = words[index - 1] ?? "";
    return NAMES_SETTINGS.test(option) || shortOptions.includes(option);
  });
  const programs = words.filter((word, index) => (index === 0 && word.includes("/")) || isWrapped(words, index));
  return [...programs, ...settings, ...interpreted(words.filter((word) => !settings.includes(word)))];
}

/** As in `timeout 60 ./verify`, or `uv run check.py`. */
function isWrapped(words: readonly string[], index: number): boolean {
  if (PYTHON_LAUNCHERS.has(words[0] ?? ""))
    return index === 2 && words[1] === "run" && (words[2] ?? "").endsWith(".py");
  const isWrapper = ["timeout", "nice", "xvfb-run", "cross-env", "flock"].includes(words[0] ?? "");
  return isWrapper && index === words.findIndex((word) => word.startsWith("./"));
}

function interpreted(words: readonly string[]): string[] {
  const start = words.findIndex((word, index) => {
    const name = posix.basename(word);
    // Anywhere else, a dot is a folder.
    return word === "." ? index === 0 : SHELLS.has(name) || INTERPRETER.test(name);
  });
  if (start < 0) return [];
  const rest = words.slice(start + 1).filter((word) => word !== "run");
  const at = rest.findIndex((word, index) => !word.startsWith("-") && !/^-\w*o$/.test(rest[index - 1] ?? ""));
  const file = rest[at];
  const options = rest.slice(0, at);
  if (file === undefined) return [];
  if (SHELLS.has(posix.basename(words[start] ?? ""))) return options.includes("-n") ? [] : [file];
  if (options.includes("-m")) return [`${file.replaceAll(".", "/")}.py`];
  return options.some((option) => RUNS_NO_FILE.has(option)) ? [] : [file];
}
