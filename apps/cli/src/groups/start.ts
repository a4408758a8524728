import type { AddCommand } from "./add-command.ts";

export function startCommands(command: AddCommand): void {
  command("demo", "build a small program with a scripted agent", () => import("../commands/demo.ts"));
  command("init", "write a starter plan for this repository", () => import("../commands/init.ts"))
    .argument("[agent...]", "after --, the agent's program and arguments")
    .option("-o, --output <file>", "where to write it", "laneway.yaml");
}
