import { Argument, Option } from "commander";
import type { AddCommand } from "./add-command.ts";
import { budgetLimit, each } from "./arguments.ts";

const SERVICES = ["gateway", "scheduler", "lane-worker", "reviewer"] as const;
export type ServiceName = (typeof SERVICES)[number];

export function operateCommands(command: AddCommand): void {
  command("up", "keep the local stack running until stopped", () => import("../commands/up.ts"));
  command("down", "pause the local stack's runs, and stop it", () => import("../commands/down.ts"));
  command("clean", "remove merged branches, old lane refs and caches", () => import("../commands/clean.ts"))
    .option("--repo <repo>", "a path or a URL; default: this folder's repository and its origin")
    .option("--unlanded", "also remove lane refs that are the only copy of work that never landed")
    .option("-y, --yes", "remove without asking; otherwise it only lists, or asks on a terminal");
  command("serve", "run one service", () => import("../commands/serve.ts")).addArgument(
    new Argument("<service>", "which one").choices(SERVICES),
  );
  command("migrate", "bring the database up to date", () => import("../commands/migrate.ts")).option(
    "--wait <duration>",
    "wait this long for Postgres to answer, such as 5m",
  );
  command("token", "make, list and revoke a gateway's tokens", () => import("../commands/token.ts"))
    .addArgument(new Argument("<action>", "what to do").choices(["create", "list", "revoke", "whoami"]))
    .argument("[name]", "the token to create or revoke")
    .addOption(new Option("--role <role>", "default: viewer").choices(["viewer", "submitter", "admin"]))
    .option("--repo <prefix>", "a repository, or a prefix of several; repeatable", each(String))
    .option("--pool <pool>", "a pool that it may use; repeatable", each(String))
    .option("--expires <when>", "a duration such as 90d, or a date")
    .option("--budget <amount>", "what its runs and its tokens may spend, such as 200/month", budgetLimit);
  command("mcp", "serve Laneway's tools to a coding agent", () => import("../commands/mcp.ts"));
  command("daemon", "host the local stack", () => import("../commands/daemon.ts"), true);
}
