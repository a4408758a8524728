import type { Command } from "commander";
import type { Work } from "../doctor/before-work.ts";

/** Marks a command that can start agents. Before it runs, the user is told what this machine lacks for that. */
export function startsWork(command: Command, work: Work = {}): Command {
  return command.hook("preAction", async () => {
    const { checkBeforeWork } = await import("../doctor/before-work.ts");
    await checkBeforeWork(work);
  });
}
