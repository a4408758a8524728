import { writeFile } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { Refusal, type BuiltInAgent } from "@laneway/domain";
import { installedAgents } from "../doctor/check-agents.ts";
import { whyUnconfinableHere } from "../doctor/check-confinement.ts";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { repositoryHolding } from "../repository.ts";
import { isRemote } from "../session.ts";
import type { Toolchain } from "../starter/guess.ts";
import { packageHostsOf } from "../starter/package-hosts.ts";
import { Project } from "../starter/project.ts";
import { starterPlan, type StarterConfinement } from "../starter/starter-plan.ts";
import { toolchainOf } from "../starter/toolchain.ts";
import { indent, shellWord, table } from "../terminal/layout.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";
import { plainLine } from "../terminal/plain-text.ts";

interface InitOptions extends OutputOptions {
  output: string;
  agent?: BuiltInAgent;
}

export default async function init(command: string[], options: InitOptions): Promise<ExitStatus> {
  if (command.length > 0 && options.agent)
    throw usageError("Two agents are named.", "Give --agent or a program, not both.");
  const installed = installedAgents(process.env);
  const agent = command.length > 0 ? { command } : (options.agent ?? installed[0]);
  const file = resolve(options.output);
  const root = await repositoryHolding(process.cwd(), "Run this in your repository, or make one with `git init`.");
  const isInside = file.startsWith(`${root}/`);
  const project = await Project.at(root);
  const toolchain = toolchainOf(project);
  const confine = {
    hosts: packageHostsOf(project, process.env),
    obstacle: isRemote() ? "the gateway's workers may have no sandbox" : await whyUnconfinableHere(),
  };
  const repo = isInside ? undefined : relative(dirname(file), root);
  const plan = starterPlan({ ...toolchain, agent, repo, confine });
  const notes = [...toolchain.notes, describeConfinement(confine, typeof agent === "string")];

  await writeFile(file, plan, { flag: "wx" }).catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new Refusal("invalid", {
      code: "init.refused",
      message: code === "EEXIST" ? `${options.output} is already there.` : message,
      action: "Name another file with --output.",
    });
  });
  const name = shellWord(options.output);
  const guesses = guessesOf(toolchain);
  const lines = [
    `Wrote ${name}${typeof agent === "string" ? `, for ${agent}` : ""}.`,
    ...table(guesses.map(({ key, run, because }) => [key, plainLine(`${run}, because ${because}`)])).map(indent),
    ...notes.map((line) => indent(plainLine(line))),
    "",
    "See whether that works in a lane. This starts no agent and costs nothing:",
    indent(`laneway doctor ${name} --run`),
    "",
    `Put in ${agent ? "" : "your agent and "}your tasks, then:`,
    ...["plan", "run"].map((step) => indent(`laneway ${step} ${name}`)),
  ];
  printResult(options, { file, installed_agents: installed, guesses, notes }, () => lines.join("\n"));
  return EXIT.done;
}

function describeConfinement({ hosts, obstacle }: StarterConfinement, isBuiltIn: boolean): string {
  if (obstacle !== null) return `Lanes are not confined, because ${obstacle}.`;
  if (isBuiltIn) return `Lanes are confined: they reach only ${[...hosts, "the agent's provider"].join(", ")}.`;
  return `Lanes are confined to ${hosts.join(", ") || "no host"}. Add your agent's provider to confine.hosts.`;
}

function guessesOf(toolchain: Toolchain): { key: string; run: string; because: string }[] {
  const keys = ["setup", "fix", "checks"] as const;
  return keys.flatMap((key) => toolchain[key].map((guess) => ({ key, ...guess })));
}
