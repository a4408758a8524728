import { BUILT_IN_AGENTS, type BuiltInAgent } from "@laneway/domain";
import { stringify } from "yaml";
import type { Toolchain } from "./toolchain.ts";

interface Starter extends Toolchain {
  agent: BuiltInAgent | { command: string[] } | undefined;
  /** Needed only by a plan that is kept outside its repository. */
  repo: string | undefined;
}

const inline = (value: unknown): string =>
  stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trimEnd();

export function starterPlan({ agent, repo, setup, keep, checks }: Starter): string {
  const settings = [
    repo && `repo: ${JSON.stringify(repo)}`,
    setup && `setup: ${inline(setup)}`,
    keep.length > 0 && `keep: ${inline(keep)}`,
    `checks: ${inline(checks)} # shell commands that every change must pass`,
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
