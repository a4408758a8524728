import { writeFile } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { Refusal } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { repositoryHolding } from "../repository.ts";
import { starterPlan } from "../starter/starter-plan.ts";
import { toolchainOf } from "../starter/toolchain.ts";
import { shellWord } from "../terminal/layout.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";

export default async function init(agent: string[], options: OutputOptions & { output: string }): Promise<ExitStatus> {
  const file = resolve(options.output);
  const root = await repositoryHolding(process.cwd(), "Run this in your repository, or make one with `git init`.");
  const isInside = file.startsWith(`${root}/`);
  const plan = starterPlan({ ...toolchainOf(root), agent, repo: isInside ? undefined : relative(dirname(file), root) });

  await writeFile(file, plan, { flag: "wx" }).catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new Refusal("invalid", {
      code: "init.refused",
      message: code === "EEXIST" ? `${options.output} is already there.` : message,
      action: "Name another file with --output.",
    });
  });
  const name = shellWord(options.output);
  const edit = `Wrote ${name}. Put in ${agent.length > 0 ? "" : "your agent's command and "}your tasks, then:`;
  printResult(options, { file }, () => `${edit}\n  laneway plan ${name}\n  laneway run ${name}`);
  return EXIT.done;
}
