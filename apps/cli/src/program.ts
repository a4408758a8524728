import { Argument, Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { EXIT, type ExitStatus } from "./exit-status.ts";

const SERVICES = ["gateway", "scheduler", "lane-worker", "reviewer"] as const;
export type ServiceName = (typeof SERVICES)[number];

interface CommandModule {
  /** Gets the command's arguments, then its options. */
  default: (...args: never[]) => Promise<ExitStatus>;
}

const EPILOGUE = `
Commands use the local stack in LANEWAY_HOME, or the gateway at LANEWAY_URL with LANEWAY_TOKEN.
Exit status: 0 done, 1 the run needs a person or was cancelled, 2 bad input, 3 the environment.`;

/** Parses `args` and runs the command. Each command's code is loaded only then, since the services' is slow to load. */
export async function runProgram(args: string[]): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.done;
  const program = new Command("laneway")
    .description(manifest.description)
    .version(manifest.version)
    .option("--json", "print one JSON value on standard output")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", EPILOGUE)
    .exitOverride();

  function command(name: string, summary: string, load: () => Promise<CommandModule>, hidden = false): Command {
    const added = program.command(name, { hidden }).description(summary);
    return added.action(async () => {
      const { default: handle } = await load();
      status = await handle(...([...added.processedArgs, added.optsWithGlobals()] as never[]));
    });
  }
  const run = (): Argument => new Argument("<run>", "the run's id").argParser(runId);
  const detach = (): Option => new Option("-d, --detach", "return at once and leave the run going");

  program.commandsGroup("Start:");
  command("demo", "build a small program with a scripted agent", () => import("./commands/demo.ts"));
  command("init", "write a starter plan for this repository", () => import("./commands/init.ts"))
    .argument("[agent...]", "after --, the agent's program and arguments")
    .option("-o, --output <file>", "where to write it", "laneway.yaml");
  command("plan", "check a plan and show how it would run", () => import("./commands/plan.ts")).argument(
    "<file>",
    "the plan, in YAML or JSON",
  );
  command("run", "run a plan and follow it", () => import("./commands/run.ts"))
    .argument("<file>", "the plan, in YAML or JSON")
    .addOption(detach());

  program.commandsGroup("Look:");
  command("status", "list the runs, or report on one", () => import("./commands/status.ts"))
    .addArgument(run().argOptional())
    .option("-f, --follow", "follow the run; Ctrl-C leaves it going")
    .option("-a, --all", "list every run or task, however many");
  command("logs", "print what agents and checks wrote", () => import("./commands/logs.ts"))
    .addArgument(run())
    .argument("[task]", "only this task's lanes", taskId)
    .option("--round <number>", "only this round's lanes", count)
    .option("-f, --follow", "keep printing until the task or the run stops");
  command("diff", "print a task's change", () => import("./commands/diff.ts"))
    .addArgument(run())
    .argument("<task>", "the task's id", taskId)
    .option("--round <number>", "the change as of this round", count);

  program.commandsGroup("Steer:");
  command("pause", "stop a run's agents and save their work", () => import("./commands/pause.ts")).addArgument(run());
  command("resume", "continue a paused or interrupted run", () => import("./commands/resume.ts"))
    .addArgument(run())
    .addOption(detach());
  command("retry", "give parked tasks another try", () => import("./commands/retry.ts"))
    .addArgument(run())
    .argument("[task...]", "default: every task that failed", each(taskId))
    .option("--note <text>", "tell the agent something more")
    .option("--prompt <text>", "replace the task's prompt")
    .option("--scope <path>", "replace the task's scope; repeatable", each(String))
    .option("--check <shell>", "replace the task's checks; repeatable", each(String))
    .addOption(detach());
  command("skip", "go on without a task", () => import("./commands/skip.ts"))
    .addArgument(run())
    .argument("<task>", "the task's id", taskId)
    .addOption(new Option("--dependents <what>", "what the tasks that depend on it do").choices(["run", "skip"]))
    .addOption(detach());
  command("approve", "approve a run or a critical task", () => import("./commands/approve.ts"))
    .addArgument(run())
    .argument("[task]", "the task's id", taskId)
    .addOption(new Option("--digest <digest>", "the proposed run's digest").conflicts("commit"))
    .option("--commit <sha>", "the task's commit that you have read")
    .addOption(detach());
  command("cancel", "end a run for good", () => import("./commands/cancel.ts")).addArgument(run());

  program.commandsGroup("Operate:");
  command("up", "keep the local stack running until stopped", () => import("./commands/up.ts"));
  command("serve", "run one service", () => import("./commands/serve.ts")).addArgument(
    new Argument("<service>", "which one").choices(SERVICES),
  );
  command("migrate", "bring the database up to date", () => import("./commands/migrate.ts"));
  command("daemon", "host the local stack", () => import("./commands/daemon.ts"), true);

  await program.helpCommand(false).parseAsync(args, { from: "user" });
  return status;
}

function runId(text: string): string {
  if (/^[a-z0-9]{12}$/.test(text)) return text;
  throw new InvalidArgumentError("A run's id is 12 letters and digits; `laneway status` lists them.");
}

function taskId(text: string): string {
  if (/^[A-Za-z0-9]/.test(text)) return text;
  throw new InvalidArgumentError("A task's id starts with a letter or a digit.");
}

function count(text: string): number {
  if (/^[1-9]\d{0,6}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number, from 1.");
}

function each(parse: (text: string) => string): (text: string, earlier?: string[]) => string[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}
