import { Database, pruneLeftovers, pruneOutput, pruneRun, refusePrunedOutput } from "@laneway/store";
import { expect, onTestFinished, test } from "vitest";
import { freshDatabase, query, Stack, task, until } from "../kit/index.ts";

const DAY_MS = 86_400_000;

async function open(url: string) {
  const database = await Database.open(url);
  onTestFinished(() => database.close());
  return database;
}

/** A run that is cancelled with its work on a lane ref, and a log. */
async function cancelledRun(stack: Stack, target: string, daysAgo: number) {
  stack.agent.on("build", `deliver; echo 'at work'; signal ${target}; await never`);
  const run = await stack.submit({ target, tasks: [task("a")] });
  await stack.agent.signalled(target);
  await stack.client.cancel(run);
  await stack.rest(run);
  await query(stack.databaseUrl, "UPDATE runs SET ended_at = now() - $2 * interval '1 day' WHERE id = $1", [
    run,
    daysAgo,
  ]);
  return run;
}

async function runsWithOutput({ databaseUrl }: Stack) {
  const rows = await query(databaseUrl, "SELECT DISTINCT run_id FROM lanes JOIN lane_output ON lane_id = id");
  return new Set(rows.map((row) => row.run_id));
}

test("schedulers prune old logs and older runs, and the next run deletes the lane refs of those alone", async () => {
  const stack = await Stack.start();
  const ancient = await cancelledRun(stack, "ancient", 11);
  const old = await cancelledRun(stack, "old", 4);
  const recent = await cancelledRun(stack, "recent", 2);
  stack.agent.on("build", "deliver; echo 'at work'; exit 1");
  const parked = (await stack.run({ target: "parked", limits: { attempts: 1 }, tasks: [task("a")] })).id;
  await query(stack.databaseUrl, "UPDATE runs SET created_at = now() - interval '1 year'");

  const keep = { LANEWAY_KEEP_LOGS: "3d", LANEWAY_KEEP_RUNS: "10d" };
  await Promise.all([stack.start("scheduler", keep), stack.start("scheduler", keep)]);
  await until(async () => (await stack.client.allRuns()).length === 3 && (await runsWithOutput(stack)).size === 2);
  expect((await stack.client.allRuns()).map(({ id }) => id)).toEqual([parked, recent, old]);
  expect(await runsWithOutput(stack)).toEqual(new Set([parked, recent]));

  const runsWithRefs = () => new Set(stack.repo.laneRefs().map((ref) => ref.split("/")[2]));
  stack.agent.on("build", "deliver");
  stack.repo.hook("pre-receive", `! grep -q ${ancient}`);
  expect((await stack.run({ tasks: [task("b")] })).state).toBe("done");
  expect(runsWithRefs()).toContain(ancient);

  stack.repo.hook("pre-receive", null);
  await stack.run({ tasks: [task("c")] });
  expect(runsWithRefs()).toEqual(new Set([old, recent, parked]));
  expect(await query(stack.databaseUrl, "SELECT id FROM pruned_runs")).toEqual([]);
});

test("prunes a long log in bounded batches, and its run only after that", async () => {
  const stack = await Stack.start();
  const run = await cancelledRun(stack, "old", 2);
  const database = await open(stack.databaseUrl);
  await query(stack.databaseUrl, "DELETE FROM lane_output");
  await query(stack.databaseUrl, "INSERT INTO lane_output SELECT $1, 'log', generate_series(1, 2500), 'text'", [
    `${run}-2`,
  ]);
  await refusePrunedOutput(database, run);
  expect(await pruneRun(database, DAY_MS)).toBeNull();

  const left: number[] = [];
  while (await pruneOutput(database, DAY_MS))
    left.push((await query(stack.databaseUrl, "SELECT FROM lane_output")).length);

  expect(left).toEqual([1500, 500, 0]);
  await expect(refusePrunedOutput(database, run)).rejects.toMatchObject({ code: "output.pruned" });
  expect(new Set(await Promise.all([pruneRun(database, DAY_MS), pruneRun(database, DAY_MS)]))).toEqual(
    new Set([run, null]),
  );
});

test("prunes a hold only once its lanes have resumed, and gives up on a pruned run's refs after a year", async () => {
  const url = await freshDatabase();
  await query(
    url,
    `INSERT INTO agent_holds VALUES
      ('default', 'held', now() + '1h', now() + '1h'), ('default', 'resuming', now() - interval '1s', now() + '1h'),
      ('default', 'past', now() - interval '1h', now() - interval '1m');
    INSERT INTO pruned_runs VALUES ('new', 'repo', now() - interval '364 days'), ('old', 'repo', now() - interval '367 days')`,
  );
  const database = await open(url);

  expect([await pruneLeftovers(database), await pruneLeftovers(database)]).toEqual([true, false]);
  const left = await query(url, "SELECT agent FROM agent_holds UNION SELECT id FROM pruned_runs ORDER BY 1");
  expect(left.map(({ agent }) => agent)).toEqual(["held", "new", "resuming"]);
});

test("whatever refers to a run goes with it, so that no table can keep a run from being pruned", async () => {
  const sql = `SELECT conname, confdeltype AS "onDelete" FROM pg_constraint
    WHERE contype = 'f' AND confrelid::regclass::text IN ('runs', 'tasks', 'lanes')`;
  const keys = await query(await freshDatabase(), sql);
  expect(keys.length).toBeGreaterThan(0);
  expect(keys.filter(({ onDelete }) => !["c", "n"].includes(onDelete))).toEqual([]);
});
