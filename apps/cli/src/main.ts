import { CommanderError } from "commander";
import { EXIT, type ExitStatus } from "./exit-status.ts";
import { runProgram } from "./program.ts";

const args = process.argv.slice(2);

// A reader that has had enough, such as `head`, is no failure. Progress that nobody reads is none either.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  process.exit(error.code === "EPIPE" ? EXIT.done : EXIT.environment);
});
process.stderr.on("error", () => {});

async function failed(error: unknown): Promise<ExitStatus> {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.done;
  const { reportFailure } = await import("./failure.ts");
  // The arguments may be what failed, so the parser cannot be asked.
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return reportFailure(error, { json: flags.includes("--json") });
}

const status = await runProgram(args).catch(failed);
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
process.exit(status);
