import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { withSession } from "../session.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";
import { spellControls } from "../terminal/plain-text.ts";
import { runPlanView } from "../views/run-plan.ts";
import { taskView } from "../views/task.ts";

interface ShowOptions extends OutputOptions {
  yaml?: boolean;
}

export default function show(id: string, task: string | undefined, options: ShowOptions): Promise<ExitStatus> {
  if (options.yaml && (task || options.json)) {
    throw usageError("--yaml prints a whole plan, as YAML.", `Use it alone: laneway show ${id} --yaml`);
  }
  return withSession(async ({ client }) => {
    if (task) {
      const detail = await client.task(id, task);
      printResult(options, detail, () => taskView(detail));
    } else if (options.yaml) {
      const file = await client.planFile(id);
      process.stdout.write(process.stdout.isTTY ? spellControls(file) : file);
    } else {
      const plan = await client.plan(id);
      printResult(options, plan, () => runPlanView(plan));
    }
    return EXIT.done;
  });
}
