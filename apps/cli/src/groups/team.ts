import { Argument } from "commander";
import type { AddCommand } from "./add-command.ts";
import { budgetLimit, count, each } from "./arguments.ts";

export function teamCommands(command: AddCommand): void {
  command("login", "sign in to a gateway as yourself", () => import("../commands/login.ts"))
    .argument("[url]", "the gateway; default: LANEWAY_URL")
    .option("--no-browser", "use a browser on another machine, and paste its code here");
  command("logout", "end your sign-in", () => import("../commands/logout.ts")).argument(
    "[url]",
    "the gateway; default: LANEWAY_URL",
  );
  command("budget", "show your budgets, or list and set everyone's", () => import("../commands/budget.ts"))
    .addArgument(new Argument("[action]", "what to do").choices(["show", "list", "set", "remove"]).default("show"))
    .argument("[name]", "the token or person whose budget to set or remove")
    .argument("[amount]", "such as 200/month or 7.50/day", budgetLimit);
  command("audit", "list who approved, changed or cancelled what", () => import("../commands/audit.ts"))
    .option("--by <name>", "only what this person or token did")
    .option("--type <type>", "such as run.approved; repeatable", each(String))
    .option("--run <run>", "only what was done to this run")
    .option("--repo <repo>", "only on this repository")
    .option("--since <date>", "only since this date or time")
    .option("--before <date>", "only before this date or time")
    .option("--limit <number>", "how many of the newest", count, 100);
}
