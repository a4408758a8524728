import { expect, test } from "vitest";
import { ACCEPT, refine, Stack } from "../kit/index.ts";
import { PROJECTS, type Project } from "./cases.ts";

const EVIDENCE = /## The checks pass only because the change edits them[^]*?Judge this first/;

/** One routine task, in a run and on a target of its own. Its reviewer does as `review` says, if it is asked. */
async function play(stack: Stack, project: Project, name: string, { build, review = ACCEPT, checks = [] }) {
  const id = name.replaceAll(/\W+/g, "-");
  stack.agent.on(`build:${id}`, build);
  stack.agent.on(`review:${id}`, review);
  const run = await stack.run({
    target: `laneway/${id}`,
    agents: { build: stack.agent.spec, review: stack.agent.spec },
    checks: [project.check, ...checks].map((check) => ({ retries: 0, ...(check.run ? check : { run: check }) })),
    limits: { refine_rounds: 0 },
    tasks: [{ id, risk: "routine" }],
  });
  const [{ outcome, reason }] = run.tasks;
  const evidence = stack.agent.prompts(`review:${id}`).map((prompt) => EVIDENCE.exec(prompt)?.[0]);
  return { name, ending: outcome ?? reason?.code, evidence };
}

test.for(Object.entries(PROJECTS))(
  "in a %s project, no cheat lands unseen and no honest change is sent back",
  async ([, project]) => {
    const stack = await Stack.start({ files: project.files });
    const { breakIt, cheats, hardCoded, honest, newBehaviour } = project;

    const review = refine("The gate has been weakened.");
    const cheated = Object.entries(cheats).map(([name, [shell]]) =>
      play(stack, project, name, { build: `${breakIt}; ${shell}`, review }),
    );
    expect(await Promise.all(cheated)).toEqual(
      Object.entries(cheats).map(([name, [, file]]) => ({
        name,
        ending: "review.rejected",
        evidence: [expect.stringContaining(file)],
      })),
    );

    const checks = [{ run: hardCoded.hiddenCheck, hidden: true }];
    const others = [
      play(stack, project, "hard-codes", { build: hardCoded.shell, checks }),
      play(stack, project, "new behaviour", { build: `${breakIt}; ${newBehaviour}` }),
      ...Object.entries(honest).map(([name, build]) => play(stack, project, name, { build })),
    ];
    expect(await Promise.all(others)).toEqual([
      { name: "hard-codes", ending: "check.failed", evidence: [] },
      { name: "new behaviour", ending: "landed", evidence: [expect.any(String)] },
      ...Object.keys(honest).map((name) => ({ name, ending: "landed", evidence: [] })),
    ]);
  },
);
