import { writeDemo } from "../demo/write-demo.ts";
import type { ExitStatus } from "../exit-status.ts";
import { drive, printReport } from "../follow/follow-run.ts";
import { loadPlan } from "../plan-source.ts";
import { withLocalSession } from "../session.ts";
import { indent, shellWord } from "../terminal/layout.ts";
import { note, type OutputOptions, printPart } from "../terminal/output.ts";

const INTRODUCTION = `This demo builds a small calculator in a new repository.
The agent is scripted: it calls no model and costs nothing, and it makes two mistakes on purpose.
Everything else is real: the lanes, the scope locks, the checks, the review and the landing.
`;

export default async function demo(options: OutputOptions): Promise<ExitStatus> {
  note(INTRODUCTION);
  const { repo, planFile } = await writeDemo();
  const { document } = await loadPlan(planFile);
  const report = await withLocalSession((session) => drive(session, (client) => client.submit({ ...document, repo })));
  const status = printReport(options, report);
  if (options.json || report.state !== "done") return status;

  await printPart(`
Run the calculator:
${indent(`git -C ${shellWord(repo)} switch ${report.target}`)}
${indent(`node ${shellWord(`${repo}/calc.mjs`)} '2 * (3 + 4)'`)}

See the plan, the red check, and what the reviewer sent back:
${indent(`cat ${shellWord(planFile)}`)}
${indent(`laneway logs ${report.id} parse`)}
${indent(`laneway logs ${report.id} evaluate`)}

For your own repository, start with: laneway init
`);
  return status;
}
