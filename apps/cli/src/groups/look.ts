import type { AddCommand } from "./add-command.ts";
import { count, run, taskId } from "./arguments.ts";

export function lookCommands(command: AddCommand): void {
  command("status", "list the runs, or report on one", () => import("../commands/status.ts"))
    .addArgument(run().argOptional())
    .option("-f, --follow", "follow the run; Ctrl-C leaves it going")
    .option("-a, --all", "list every run or task, however many");
  command("logs", "print what agents and checks wrote", () => import("../commands/logs.ts"))
    .addArgument(run())
    .argument("[task]", "only this task's lanes", taskId)
    .option("--round <number>", "only this round's lanes", count)
    .option("-f, --follow", "keep printing until the task or the run stops");
  command("diff", "print a task's change", () => import("../commands/diff.ts"))
    .addArgument(run())
    .argument("<task>", "the task's id", taskId)
    .option("--round <number>", "the change as of this round", count);
}
