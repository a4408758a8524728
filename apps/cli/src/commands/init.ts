import { writeFile } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { Refusal, type BuiltInAgent } from "@laneway/domain";
import { installedAgents } from "../doctor/check-agents.ts";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { repositoryHolding } from "../repository.ts";
import { starterPlan } from "../starter/starter-plan.ts";
import { toolchainOf } from "../starter/toolchain.ts";
import { shellWord } from "../terminal/layout.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";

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
  const plan = starterPlan({ ...toolchainOf(root), agent, repo: isInside ? undefined : relative(dirname(file), root) });

  await writeFile(file, plan, { flag: "wx" }).catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new Refusal("invalid", {
      code: "init.refused",
      message: code === "EEXIST" ? `${options.output} is already there.` : message,
      action: "Name another file with --output.",
    });
  });
  const name = shellWord(options.output);
  const edit = `Wrote ${name}${typeof agent === "string" ? `, for ${agent}` : ""}. Put in ${agent ? "" : "your agent and "}your tasks, then:`;
  const steps = ["plan", "doctor", "run"].map((step) => `  laneway ${step} ${name}`);
  printResult(options, { file, installed_agents: installed }, () => [edit, ...steps].join("\n"));
  return EXIT.done;
}
