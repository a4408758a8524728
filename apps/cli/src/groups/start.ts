import { BUILT_IN_AGENTS } from "@laneway/domain";
import { Option } from "commander";
import type { AddCommand } from "./add-command.ts";
import { startsWork } from "./starts-work.ts";

const agentOption = (summary: string): Option => new Option("--agent <name>", summary).choices(BUILT_IN_AGENTS);

export function startCommands(command: AddCommand): void {
  startsWork(
    command("demo", "build a small program with a scripted agent", () => import("../commands/demo.ts")),
    { alwaysLocal: true },
  ).addOption(agentOption("use this real agent instead, which costs money"));
  command("init", "write a starter plan for this repository", () => import("../commands/init.ts"))
    .argument("[agent...]", "after --, a program to use as the agent, and its arguments")
    .addOption(agentOption("the agent to name; default: one that is installed"))
    .option("-o, --output <file>", "where to write it", "laneway.yaml");
  command("doctor", "check git, the servers, the sandbox and the agents", () => import("../commands/doctor.ts"))
    .argument("[file]", "a plan, to check its repository and its agents")
    .option("--run", "also run the plan's setup, services and checks on its base; starts no agent");
}
