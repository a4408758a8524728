import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { EXIT, type ExitStatus } from "./exit-status.ts";
import type { AddCommand } from "./groups/add-command.ts";
import { refuseSecondRepo } from "./groups/arguments.ts";
import { forgeCommands } from "./groups/forge.ts";
import { importCommands } from "./groups/import.ts";
import { lookCommands } from "./groups/look.ts";
import { operateCommands } from "./groups/operate.ts";
import { startCommands } from "./groups/start.ts";
import { steerCommands } from "./groups/steer.ts";
import { teamCommands } from "./groups/team.ts";
import { workCommands } from "./groups/work.ts";

const GROUPS = {
  Start: startCommands,
  Work: workCommands,
  Import: importCommands,
  Look: lookCommands,
  Steer: steerCommands,
  Forge: forgeCommands,
  Team: teamCommands,
  Operate: operateCommands,
};

const EPILOGUE = `
Commands use the local stack in LANEWAY_HOME, or the gateway at LANEWAY_URL with LANEWAY_TOKEN or a sign-in.
Exit status: 0 done, 1 the run needs a person or was cancelled, 2 bad input, 3 the environment.`;

/** Parses `args` and runs the command. */
export async function runProgram(args: string[]): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.done;
  const program = new Command("laneway")
    .description(manifest.description)
    .version(manifest.version)
    .option("--json", "print one JSON value on standard output")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", EPILOGUE)
    .hook("preSubcommand", (_program, chosen) => refuseSecondRepo(chosen))
    .exitOverride();

  const command: AddCommand = (name, summary, load, hidden = false) => {
    const added = program.command(name, { hidden }).description(summary);
    return added.action(async () => {
      const { default: handle } = await load();
      status = await handle(...([...added.processedArgs, added.optsWithGlobals()] as never[]));
    });
  };
  for (const [heading, addGroup] of Object.entries(GROUPS)) {
    program.commandsGroup(`${heading}:`);
    addGroup(command);
  }

  await program.helpCommand(false).parseAsync(args, { from: "user" });
  return status;
}
