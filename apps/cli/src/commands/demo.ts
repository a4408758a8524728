import type { BuiltInAgent } from "@laneway/domain";
import { writeDemo } from "../demo/write-demo.ts";
import { requireAgents } from "../doctor/check-agents.ts";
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

const realIntroduction = (agent: string): string => `This demo builds a small calculator in a new repository.
${agent} builds and reviews its six tasks with your own log-in, which costs money or counts towards your limits.
`;

export default async function demo(options: OutputOptions & { agent?: BuiltInAgent }): Promise<ExitStatus> {
  const { agent } = options;
  note(agent ? realIntroduction(agent) : INTRODUCTION);
  const { repo, planFile } = await writeDemo(agent);
  const { plan, document } = await loadPlan(planFile);
  requireAgents(plan);
  const report = await withLocalSession((session) => drive(session, (client) => client.submit({ ...document, repo })));
  const status = printReport(options, report);
  if (options.json || report.state !== "done") return status;

  await printPart(`
Run the calculator:
${indent(`git -C ${shellWord(repo)} switch ${report.target}`)}
${indent(`node ${shellWord(`${repo}/calc.mjs`)} '2 * (3 + 4)'`)}

See the plan, ${agent ? "and what the agent did" : "the red check, and what the reviewer sent back"}:
${indent(`cat ${shellWord(planFile)}`)}
${indent(`laneway logs ${report.id} parse`)}
${indent(`laneway logs ${report.id} evaluate`)}

For your own repository, start with: laneway init
`);
  return status;
}
