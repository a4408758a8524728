import { type Command, Option } from "commander";
import type { AddCommand } from "./add-command.ts";
import { count, detach, each } from "./arguments.ts";

function withPlanFlags(command: Command): Command {
  return command
    .option("--agent <agent>", "the build agent: a name, or JSON as in a plan")
    .option("--reviewer <agent>", "the review agent")
    .option("--check <shell>", "a check that every change must pass; repeatable", each(String))
    .option("--repo <repo>", "the repository's path or URL")
    .option("--base <branch>", "the branch to start from")
    .option("--target <branch>", "the branch to land on")
    .option("--parallel <number>", "tasks in flight at once", count);
}

export function workCommands(command: AddCommand): void {
  withPlanFlags(
    command("plan", "check a plan and show how it would run", () => import("../commands/plan.ts")),
  ).argument("<file>", "the plan, in YAML or JSON");
  withPlanFlags(command("run", "run a plan or a goal, and follow it", () => import("../commands/run.ts")))
    .argument("[file]", "the plan, in YAML or JSON")
    .option("--goal <text>", "what the change is for; with no tasks, the plan agent writes them")
    .option("-y, --yes", "run the plan agent's tasks without asking")
    .addOption(
      new Option("--save <file>", "write the plan agent's tasks here, and run none").conflicts(["yes", "detach"]),
    )
    .addOption(detach());
}
