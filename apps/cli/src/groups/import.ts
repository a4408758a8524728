import type { AddCommand } from "./add-command.ts";

export function importCommands(command: AddCommand): void {
  command("import", "print another tool's plan as a Laneway plan", () => import("../commands/import.ts"))
    .argument(
      "<file>",
      "a Markdown checklist, or a plan of Kiro, OpenSpec, spec-kit, Backlog.md, Task Master, Beads, mu, opencode-swarm or immune-brain",
    )
    .option("--include-done", "keep the tasks that are already finished")
    .option("--tag <tag>", "which of a Task Master file's lists to take");
}
