import { Argument, Option } from "commander";
import type { AddCommand } from "./add-command.ts";
import { count, each, run, taskId } from "./arguments.ts";
import { startsWork } from "./starts-work.ts";

export function lookCommands(command: AddCommand): void {
  command("status", "list the runs, or report on one", () => import("../commands/status.ts"))
    .addArgument(run().argOptional())
    .option("-f, --follow", "follow the run; Ctrl-C leaves it going")
    .option("-a, --all", "list every run or task, however many")
    .option("--state <states>", "list only runs in these states, separated by commas")
    .option("--repo <repo>", "list only runs on this repository")
    .option("--by <name>", "list only runs that this token submitted")
    .option("--since <date>", "list only runs submitted since this date or time")
    .option("--before <date>", "list only runs submitted before this date or time");
  command("show", "print a run's plan, or one task with its feedback", () => import("../commands/show.ts"))
    .addArgument(run())
    .argument("[task]", "the task's id", taskId)
    .option("--yaml", "print the plan alone, to save and edit");
  command("logs", "print what agents and checks wrote", () => import("../commands/logs.ts"))
    .addArgument(run())
    .argument("[task]", "only this task's lanes", taskId)
    .option("--round <number>", "only this round's lanes", count)
    .option("-f, --follow", "keep printing until the task or the run stops");
  command("diff", "print what a run has landed, or one task's change", () => import("../commands/diff.ts"))
    .addArgument(run())
    .argument("[task]", "the task's id", taskId)
    .option("--round <number>", "the task's change as of this round", count)
    .option("--since-round <number>", "only what later rounds have changed", count);
  startsWork(
    command("ask", "have agents answer questions about one commit", () => import("../commands/ask.ts")),
    { lands: false },
  )
    .argument("<question...>", "each is answered by an agent of its own")
    .option("--agent <agent>", "as in a plan; default: the build agent of laneway.yaml")
    .option("--repo <repo>", "default: this repository")
    .option("--base <commit>", "a branch or commit; default: the default branch")
    .option("--context <text>", "text that goes with every question")
    .option("--pool <pool>", "which workers")
    .option("--timeout <duration>", "the longest that one answer may take");
  command("collect", "print the answers that are finished", () => import("../commands/collect.ts"))
    .addArgument(run())
    .option("--wait <duration>", "wait this long for the rest, such as 5m")
    .option("--cancel-rest", "then cancel what has not been answered");
  command("stats", "compare agents by what they land and cost", () => import("../commands/stats.ts"))
    .option("--repo <repo>", "only runs on this repository")
    .option("--since <date>", "only runs submitted since this date or time; default: 30 days")
    .option("--before <date>", "only runs submitted before this date or time");
  command("lessons", "list, add and retire what runs have learnt", () => import("../commands/lessons.ts"))
    .addArgument(new Argument("[action]", "what to do").choices(["list", "add", "retire"]).default("list"))
    .argument("[lesson]", "the text to add, or the id to retire")
    .option("--repo <repo>", "default: this repository")
    .addOption(new Option("--kind <kind>", "default: do").choices(["do", "avoid", "verify"]))
    .option("--role <role>", "build, review or plan; repeatable; default: build and review", each(String))
    .option("--path <path>", "where it applies; repeatable; default: everywhere", each(String));
}
