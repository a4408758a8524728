import { expect, test } from "vitest";
import { ACCEPT, refine, Stack, task } from "../kit/index.ts";
import { Caller } from "./caller.ts";
import { commandAt } from "./command-at.ts";

const addedIn = (patch: string) => patch.match(/^\+\w+/gm);

test("a diff since a round leaves out what merges brought in, and commits and attempts tell the rest", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:a", 'deliver "round$LANEWAY_ROUND"');
  // `a` passes alone, and is red once `b` has landed. So its last round begins with a merge of the target.
  const checks = ["! test -e b.txt || ! test -e a.txt || grep round3 a.txt"];
  stack.agent.on("review:a", `[ "$LANEWAY_ROUND" = 1 ] && ${refine("Once more.")} || { await landed; ${ACCEPT}; }`);
  stack.agent.on("build:b", "await reviewed; deliver");
  const run = await stack.submit({ checks, tasks: [task("a"), task("b")] });
  await stack.when(run, ({ task: { a } }) => a.round === 2 && a.state === "reviewing");
  stack.agent.signal("reviewed");
  await stack.when(run, ({ task: { b } }) => b.outcome === "landed");
  stack.agent.signal("landed");
  expect((await stack.rest(run)).task.a).toMatchObject({ outcome: "landed", round: 3 });

  const { client } = stack;
  expect(addedIn(await client.diff(run, "a", { since_round: 1 }))).toEqual(["+round2", "+round3"]);
  expect(addedIn((await commandAt(stack)("diff", run, "a", "--since-round", "2")).stdout)).toEqual(["+round3"]);
  expect(addedIn(await client.diff(run, "a", { round: 2, since_round: 1 }))).toEqual(["+round2"]);
  expect(await client.diff(run, "a", { since_round: 3 })).toBe("");
  const outcomeOf = (query) => Caller.at(stack).outcome("getDiff", { run, task: "a", query });
  expect(await outcomeOf({ since_round: 4 })).toBe("404 round.not_found");
  expect(await outcomeOf({ attempt: 2 })).toBe("404 attempt.not_found");

  const first = await client.call("listCommits", { run, query: { limit: 1 } });
  const second = await client.call("listCommits", { run, query: { cursor: first.next } });
  expect([...first.items, ...second.items]).toMatchObject([
    { task: "b", paths: ["b.txt"] },
    { task: "a", paths: ["a.txt"], round: 3, doubts: [] },
  ]);
  const [attempt] = (await client.call("listAttempts", { run, task: "a" })).items;
  expect(attempt.verdicts.map(({ round, result, code }) => `${round} ${code ?? result}`)).toEqual([
    "1 review.rejected",
    "2 accepted",
    "2 check.failed",
    "3 accepted",
  ]);
});
