import { Argument } from "commander";
import type { AddCommand } from "./add-command.ts";

const SERVICES = ["gateway", "scheduler", "lane-worker", "reviewer"] as const;
export type ServiceName = (typeof SERVICES)[number];

export function operateCommands(command: AddCommand): void {
  command("up", "keep the local stack running until stopped", () => import("../commands/up.ts"));
  command("serve", "run one service", () => import("../commands/serve.ts")).addArgument(
    new Argument("<service>", "which one").choices(SERVICES),
  );
  command("migrate", "bring the database up to date", () => import("../commands/migrate.ts"));
  command("daemon", "host the local stack", () => import("../commands/daemon.ts"), true);
}
