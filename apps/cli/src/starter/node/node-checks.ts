import { shellWord } from "../../terminal/layout.ts";
import { combined, type Guess, type Toolchain } from "../guess.ts";
import type { Manifest, Member } from "./manifest.ts";
import type { PackageManager } from "./package-manager.ts";
import { changesFiles, isPlaceholder, onlyReports, textOfScript, watches, wayToRunOnce } from "./scripts.ts";

/** For each kind of check, quickest first, the names that its script goes by. */
const KINDS = [
  ["format:check", "check:format", "check-format", "fmt:check", "prettier:check", "format", "fmt", "prettier"],
  ["lint", "lint:check", "lint:ci"],
  ["typecheck", "type-check", "check-types", "check:types"],
  ["test", "test:ci", "test:run", "test:once", "test:unit"],
];
const FORMATTER_NAMES = ["format", "fmt", "prettier"];

type Outcome = { script?: string; checks?: Guess[]; notes?: string[] };

function runOnce(name: string, text: string, manager: PackageManager): string | undefined {
  const way = wayToRunOnce(text);
  if (!way) return undefined;
  // Only npm needs `--` to pass a flag on, and pnpm would pass that on too.
  if ("flag" in way) return `${manager.name} run ${name} ${manager.name === "npm" ? "-- " : ""}${way.flag}`;
  return way.command.startsWith("node ") ? way.command : `${manager.exec} ${way.command}`;
}

/** The check of one kind in one package. `script` is set when the check is simply to run that script. */
function checkOf(names: readonly string[], manifest: Manifest, file: string, manager: PackageManager): Outcome {
  const scripts = names
    .map((name) => ({ name, text: textOfScript(manifest, name) }))
    .filter(({ name, text }) => text !== "" && (!FORMATTER_NAMES.includes(name) || onlyReports(text)));
  const usable = scripts.find(({ text }) => !isPlaceholder(text) && !watches(text) && !changesFiles(text));
  if (usable) {
    const { name } = usable;
    const check = { run: `${manager.name} run ${name}`, because: `${file} has the script ${name}` };
    return { script: name, checks: [check] };
  }
  const [first] = scripts;
  if (!first) return {};
  const subject = `the script ${first.name} in ${file}`;
  if (isPlaceholder(first.text)) return { notes: [`Left out ${subject}, which is a placeholder.`] };
  if (changesFiles(first.text)) return { notes: [`A check may change no file, so ${subject} is not one.`] };
  const run = runOnce(first.name, first.text, manager);
  if (run) return { checks: [{ run, because: `${subject} can wait for changes, and this runs it once` }] };
  return { notes: [`Left out ${subject}, which waits for changes. Add a command that runs once to \`checks\`.`] };
}

function checksOfMembers(names: readonly string[], members: readonly Member[], manager: PackageManager): Outcome[] {
  const outcomes = members
    .map(({ folder, manifest }) => ({ folder, ...checkOf(names, manifest, `${folder}/package.json`, manager) }))
    .filter(({ checks, notes }) => checks ?? notes);
  const script = outcomes[0]?.script;
  if (script && manager.inEveryMember && outcomes.every((outcome) => outcome.script === script)) {
    const because = `the script ${script} is in ${outcomes.length} of the workspace's ${members.length} packages`;
    return [{ checks: [{ run: manager.inEveryMember(script), because }] }];
  }
  return outcomes.map(({ folder, checks = [], notes }) => ({
    notes,
    checks: checks.map(({ run, because }) => ({ run: `cd ${shellWord(folder)} && ${run}`, because })),
  }));
}

/** The root's script of each kind, or else those of the workspace's packages. */
export function nodeChecks(root: Manifest, members: readonly Member[], manager: PackageManager): Toolchain {
  const outcomes = KINDS.flatMap((names) => {
    const atRoot = checkOf(names, root, "package.json", manager);
    return atRoot.checks ? [atRoot] : [atRoot, ...checksOfMembers(names, members, manager)];
  });
  return combined(outcomes);
}
