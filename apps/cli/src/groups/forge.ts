import { Argument, type Command, InvalidArgumentError } from "commander";
import type { AddCommand } from "./add-command.ts";
import { detach, each, run } from "./arguments.ts";
import { startsWork } from "./starts-work.ts";

function issueNumber(text: string): number {
  if (/^#?[1-9]\d{0,8}$/.test(text)) return Number(text.replace("#", ""));
  throw new InvalidArgumentError("Give issues' numbers, such as 12 13. A plan file goes before --issues.");
}

function name(text: string): string {
  if (text.trim() !== "") return text.trim();
  throw new InvalidArgumentError("Give a name.");
}

export function withIssueSelection(command: Command): Command {
  return command
    .option("--issues <number...>", "these issues of the repository's forge", each(issueNumber))
    .option("--label <name>", "the open issues that have this label; repeatable", each(name))
    .option("--milestone <title>", "the open issues of this milestone", name);
}

export function forgeCommands(command: AddCommand): void {
  withIssueSelection(
    startsWork(
      command("triage", "close issues that are fixed already", () => import("../commands/triage.ts")),
      { lands: false },
    ),
  )
    .argument("[file]", "a plan whose agent and set-up to use; default: laneway.yaml")
    .option("--agent <agent>", "who judges: a name, or JSON as in a plan")
    .option("--repo <repo>", "the repository's path or URL")
    .option("--base <branch>", "the branch on which they must be fixed")
    .option("--dry-run", "only list the issues that would be judged");
  startsWork(command("sync", "merge base into a run's target", () => import("../commands/sync.ts")))
    .addArgument(run())
    .addOption(detach());
  command("pr", "open or update a run's pull request", () => import("../commands/pr.ts"))
    .addArgument(run())
    .option("--draft", "do not mark it ready");
  command("watch", "build labelled issues, or submit a plan, on a schedule", () => import("../commands/watch.ts"))
    .addArgument(new Argument("[action]", "what to do").choices(["add", "list", "remove"]).default("list"))
    .argument("[name]", "the watch's name")
    .argument("[file]", "the plan to submit, or whose settings to use for issues; default for those: laneway.yaml")
    .option("--every <duration>", "the time between two ticks, such as 5m")
    .option("--cron <expression>", 'when it ticks, such as "0 3 * * *"')
    .option("--timezone <zone>", "for --cron; default: this machine's")
    .option("--label <name>", "build the open issues that have this label; repeatable", each(name))
    .option("--milestone <title>", "build the open issues of this milestone", name)
    .option("--agent <agent>", "who builds: a name, or JSON as in a plan")
    .option("--repo <repo>", "the repository's path or URL")
    .option("--target <branch>", "where the work lands; for issues, those without a milestone")
    .option("--all", "list those that have ended too");
}
