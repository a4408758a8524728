import type { AddCommand } from "./add-command.ts";
import { detach } from "./arguments.ts";

export function workCommands(command: AddCommand): void {
  command("plan", "check a plan and show how it would run", () => import("../commands/plan.ts")).argument(
    "<file>",
    "the plan, in YAML or JSON",
  );
  command("run", "run a plan and follow it", () => import("../commands/run.ts"))
    .argument("<file>", "the plan, in YAML or JSON")
    .addOption(detach());
}
