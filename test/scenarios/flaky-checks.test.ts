import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { codesOf, refine, Stack, task } from "../kit/index.ts";
import { announced } from "../kit/announced.ts";

const routine = (id: string, fields = {}) => task(id, { risk: "routine", ...fields });
const withReviewer = ({ agent }: Stack) => ({ agents: { build: agent.spec, review: agent.spec } });

/** A check that fails the first `times` that it sees each set of files for which `when` holds, and counts its runs. */
function flaky(stack: Stack, { times = 1, when = "true" } = {}) {
  const runs = `${stack.dir}/runs`;
  const run = `files=$(cat *.txt | cksum); echo "$files" >> ${runs}
    if ${when} && [ $(grep -cxF "$files" ${runs}) -le ${times} ]; then echo 'not ok 7 - timer'; exit 1; fi`;
  return { run, count: () => readFileSync(runs, "utf8").split("\n").length - 1 };
}

test("a first flake goes to the review agent and not to the builder, and the repository remembers it", async () => {
  const stack = await Stack.start();
  const plan = { ...withReviewer(stack), checks: [flaky(stack).run] };

  const first = await stack.run({ ...plan, tasks: [routine("a")] });
  expect([first.state, await codesOf(stack, first.id, "review")]).toEqual(["done", ["doubted", "accepted"]]);
  expect(stack.agent.prompts("review")).toEqual([expect.stringContaining("not ok 7 - timer")]);
  expect(first.warnings).toMatchObject([{ code: "check.flaky", task: "a" }]);

  const second = await stack.run({ ...plan, tasks: [routine("b")] });
  expect([second.state, stack.agent.prompts("build").length, stack.agent.prompts("review").length]).toEqual([
    "done",
    2,
    1,
  ]);
  expect(await announced(stack, second.id)).toMatchObject({
    "check.known_flaky": expect.stringContaining("has flaked once"),
    "check.flaky": expect.stringContaining("both failed and passed"),
  });
});

test("a flake that the review agent blames on the change is not held against the check", async () => {
  const stack = await Stack.start();
  stack.agent.on("review", refine("The new timer races."));
  const plan = { ...withReviewer(stack), checks: [flaky(stack).run], limits: { refine_rounds: 0 } };

  const run = await stack.run({ ...plan, parallel: 1, tasks: [task("a"), routine("b")] });

  expect(run.tasks.map(({ reason }) => reason?.code)).toEqual(["review.rejected", "review.rejected"]);
  expect(stack.agent.prompts("review").map((prompt) => prompt.includes("not ok 7"))).toEqual([true, true]);
});

test("a first flake in a merged tree is judged before that tree lands", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "signal $LANEWAY_TASK; await a; await b; deliver");
  const check = flaky(stack, { when: "[ -e a.txt ] && [ -e b.txt ]" });

  const run = await stack.run({ ...withReviewer(stack), checks: [check.run], tasks: [routine("a"), routine("b")] });

  expect([run.state, stack.agent.prompts("build").length]).toEqual(["done", 2]);
  expect(await codesOf(stack, run.id, "land")).toContain("doubted");
  expect(stack.agent.prompts("review")[0]).toContain("not ok 7 - timer");
});

test("with a command as its builder and no reviewer, a plan gets only the warning", async () => {
  const stack = await Stack.start();
  const run = await stack.run({ checks: [flaky(stack).run], tasks: [routine("a")] });
  expect([run.state, stack.agent.prompts("review"), run.warnings]).toMatchObject([
    "done",
    [],
    [{ code: "check.flaky" }],
  ]);
});

test("a red check is believed at its second failure, or at its fourth once it is known to flake", async () => {
  const stack = await Stack.start();
  const thrice = flaky(stack, { times: 3, when: "[ -e b.txt ]" }).run;
  const check = `${thrice}; [ ! -e a.txt ] || ! mkdir ${stack.dir}/flaked-once`;
  const plan = { checks: [check], limits: { refine_rounds: 0 } };

  const unknown = await stack.run({ ...plan, target: "before", tasks: [routine("b")] });
  expect(unknown.task.b!.reason!.code).toBe("check.failed");

  writeFileSync(`${stack.dir}/runs`, "");
  const known = await stack.run({ ...plan, tasks: [routine("a"), routine("b", { depends_on: ["a"] })] });
  expect(known.state).toBe("done");
});

test("`retries: 0` believes the first failure", async () => {
  const stack = await Stack.start();
  const check = flaky(stack);
  const tasks = [routine("a", { checks: [{ run: check.run, retries: 0 }] })];
  const run = await stack.run({ limits: { refine_rounds: 0 }, tasks });
  expect([run.task.a!.reason!.code, check.count()]).toEqual(["check.failed", 1]);
});

test("a check that passes only on what its own failed run left behind stays red", async () => {
  const stack = await Stack.start({ files: { ".gitignore": "ignored\n" } });
  const tasks = ["ignored", "kept", "$HOME/cache"].map((path, index) =>
    routine(`t${index}`, { checks: [`test -e ${path} || { touch ${path}; exit 1; }`] }),
  );
  const run = await stack.run({ keep: ["kept"], limits: { refine_rounds: 0 }, tasks });
  expect(run.tasks.map(({ reason }) => reason?.code)).toEqual(["check.failed", "check.failed", "check.failed"]);
});

test.for(["kill -KILL $$", "sh -c 'kill -KILL $$'; exit $?"])(
  "a check that ends with `%s` is put off as the machine's fault, and is no flake",
  async (kill) => {
    const stack = await Stack.start();
    const checks = [`if mkdir ${stack.dir}/killed; then ${kill}; fi`];
    const run = await stack.run({ checks, limits: { refine_rounds: 0 }, tasks: [routine("a")] });
    expect([await codesOf(stack, run.id, "review"), run.warnings]).toEqual([["check.out_of_memory", "accepted"], []]);
  },
);
