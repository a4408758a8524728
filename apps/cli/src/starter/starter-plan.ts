import { BUILT_IN_AGENTS, type BuiltInAgent } from "@laneway/domain";
import { stringify } from "yaml";
import { plainLine } from "../terminal/plain-text.ts";
import type { Guess, Toolchain } from "./guess.ts";

interface Starter extends Toolchain {
  agent: BuiltInAgent | { command: string[] } | undefined;
  /** Needed only by a plan that is kept outside its repository. */
  repo: string | undefined;
  confine?: StarterConfinement;
}

export interface StarterConfinement {
  hosts: string[];
  /** Why it is only written as a comment, if it is. */
  obstacle: string | null;
}

const inline = (value: unknown): string =>
  stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trimEnd();

const commandsOf = (guesses: readonly Guess[]): string[] => guesses.map(({ run }) => run);

/** A setting, under comments that say what each of its commands rests on. */
function explained(guesses: readonly Guess[], setting: string): string {
  const reasons = guesses.map(({ run, because }) => `# ${plainLine(`${run}, because ${because}`)}`);
  return ["", ...reasons, setting].join("\n");
}

function confineSetting({ hosts, obstacle }: StarterConfinement, agent: Starter["agent"]): string {
  const provider = typeof agent === "string" ? "and the agent's provider" : "so add your agent's provider";
  return [
    "",
    `# Lanes reach only these hosts, ${provider}. Of your home folder they see only toolchains, and any \`paths\`.`,
    ...(obstacle === null ? [] : [`# This is switched off, because ${plainLine(obstacle)}.`]),
    `${obstacle === null ? "" : "# "}confine: ${inline({ hosts })}`,
  ].join("\n");
}

export function starterPlan({ agent, repo, confine, setup, inputs, keep, env, fix, checks }: Starter): string {
  const install = { run: commandsOf(setup).join(" && "), inputs };
  const settings = [
    repo && `repo: ${JSON.stringify(repo)}`,
    setup.length > 0 && explained(setup, `setup: ${inline(install)} # runs again when its inputs change`),
    keep.length > 0 && `keep: ${inline(keep)} # what is installed or built; it is reused, and never committed`,
    Object.keys(env).length > 0 && `env: ${inline(env)}`,
    fix.length > 0 && explained(fix, `fix: ${inline(commandsOf(fix))} # tidies each change before it is checked`),
    explained(checks, `checks: ${inline(commandsOf(checks))} # shell commands that every change must pass`),
    confine && confineSetting(confine, agent),
  ];
  return `title: My first plan # the work lands on the branch laneway/my-first-plan
parallel: 4
${settings.filter(Boolean).join("\n")}

agents:
  # ${BUILT_IN_AGENTS.join(", ")}, or any program that reads a prompt on standard input and edits the files in its folder.
  build: ${inline(agent ?? { command: ["your-agent", "--its-flags"] })} # it also reviews, unless you name a review agent

# Tasks run side by side unless one depends on another or their scopes overlap.
tasks:
  - id: contributing
    title: Explain how to contribute
    prompt: Write a short CONTRIBUTING.md on how to build and test this project. Check each command by running it.
    scope: [CONTRIBUTING.md] # the paths or globs that the task may change

  - id: readme
    title: Link the guide from the README
    prompt: Add one line to README.md that points contributors to CONTRIBUTING.md.
    scope: [README.md]
    depends_on: [contributing]
`;
}
