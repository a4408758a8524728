import type { Command } from "commander";
import type { ExitStatus } from "../exit-status.ts";

interface CommandModule {
  /** Gets the command's arguments, then its options. */
  default: (...args: never[]) => Promise<ExitStatus>;
}

/** A command's code is loaded only when it runs, since the services' is slow to load. */
export type AddCommand = (
  name: string,
  summary: string,
  load: () => Promise<CommandModule>,
  hidden?: boolean,
) => Command;
