import { Option } from "commander";
import type { AddCommand } from "./add-command.ts";
import { assignment, count, detach, each, integer, run, taskId } from "./arguments.ts";
import { startsWork } from "./starts-work.ts";

export function steerCommands(command: AddCommand): void {
  command("pause", "stop a run's agents and save their work", () => import("../commands/pause.ts")).addArgument(run());
  startsWork(command("resume", "continue a paused or interrupted run", () => import("../commands/resume.ts")))
    .addArgument(run())
    .addOption(detach());
  startsWork(command("tell", "give an unfinished task a note", () => import("../commands/tell.ts")))
    .addArgument(run())
    .argument("<task>", "the task's id", taskId)
    .argument("<text>", "for its builder and its reviewer")
    .option("--restart", "drop its work so far, and start afresh");
  command("take", "stop a task, and check its work out to mend by hand", () => import("../commands/take.ts"))
    .addArgument(run())
    .argument("<task>", "the task's id", taskId)
    .argument("[dir]", "default: a new folder beside the repository");
  startsWork(command("retry", "give parked tasks another try", () => import("../commands/retry.ts")))
    .addArgument(run())
    .argument("[task...]", "default: every task that failed", each(taskId))
    .option("--from <commit>", "hand in your own commit, which goes to the gate with no builder")
    .option("--note <text>", "tell the agent something more")
    .option("--prompt <text>", "replace the task's prompt")
    .option("--scope <path>", "replace the task's scope; repeatable", each(String))
    .option("--check <shell>", "replace the task's checks; repeatable", each(String))
    .addOption(detach());
  startsWork(command("skip", "go on without a task", () => import("../commands/skip.ts")))
    .addArgument(run())
    .argument("<task>", "the task's id", taskId)
    .addOption(new Option("--dependents <what>", "what the tasks that depend on it do").choices(["run", "skip"]))
    .addOption(detach());
  startsWork(command("approve", "approve a run or a critical task", () => import("../commands/approve.ts")))
    .addArgument(run())
    .argument("[task]", "the task's id", taskId)
    .addOption(new Option("--digest <digest>", "the proposed run's digest").conflicts("commit"))
    .option("--commit <sha>", "the task's commit that you have read")
    .addOption(detach());
  startsWork(command("revert", "undo a landed task, in a new run", () => import("../commands/revert.ts")))
    .addArgument(run())
    .argument("<task>", "the task's id", taskId)
    .addOption(detach());
  startsWork(command("redo", "do a finished task again, in a new run", () => import("../commands/redo.ts")))
    .addArgument(run())
    .argument("<task>", "the task's id", taskId)
    .requiredOption("--note <text>", "what is to be done differently")
    .addOption(detach());
  command("set", "change a run's parallel, priority or limits", () => import("../commands/set.ts"))
    .addArgument(run())
    .option("--parallel <number>", "how many tasks may be in flight", count)
    .option("--priority <number>", "its place among runs; lower goes first", integer)
    .option("--limit <name=value>", "one of the plan's limits; repeatable", each(assignment));
  startsWork(command("amend", "change the tasks that have not started", () => import("../commands/amend.ts")))
    .addArgument(run())
    .argument("<file>", "the whole new plan; `laneway show RUN --yaml` prints the current one")
    .addOption(detach());
  command("cancel", "end a run for good", () => import("../commands/cancel.ts")).addArgument(run());
}
