import { publishAssignment } from "@laneway/domain";
import { Database, listTasks, migrate, migrations, readRun, readTaskAccounts } from "@laneway/store";
import { expect, onTestFinished, test } from "vitest";
import { freshDatabase, query } from "../kit/index.ts";
import { insertRows } from "../store/samples.ts";
import { carryToEnd, claimWith } from "./carry-to-end.ts";
import { recorded } from "./recordings.ts";

const RELEASED_MIGRATIONS = migrations.slice(0, 5);

async function upgraded(rows) {
  const url = await freshDatabase({ migrated: false });
  await migrate(url, RELEASED_MIGRATIONS);
  await insertRows(url, rows);
  await migrate(url);
  const database = await Database.open(url);
  onTestFinished(() => database.close());
  return database;
}

/** As a scheduler would send it. */
async function assignmentFor(database: Database, token: string) {
  const order = (await claimWith(database, token))!;
  return order.kind === "publish" ? publishAssignment(order, await readTaskAccounts(database, order.run, null)) : order;
}

/** What a released worker acts on. It only quotes a failure, and lessons belong to the repository and not the run. */
function actedOn({ lastFailure, replan, findings: _findings, lessons: _lessons, comments, pullRequest, ...rest }) {
  const quoted = (failure) => failure && { code: failure.code, message: failure.message };
  // The released scheduler let its own note on a candidate slip in, which no worker ever read.
  delete rest.candidate?.inDoubt;
  const shown = (task) => ({ ...task, reason: task.state === "needs_human" ? task.reason : null });
  return {
    ...rest,
    ...(lastFailure !== undefined && { lastFailure: quoted(lastFailure) }),
    ...(replan && { replan: { ...replan, gaveUpOn: quoted(replan.gaveUpOn) } }),
    ...(comments && { comments: comments.map(shown) }),
    ...(pullRequest && { pullRequest: { ...pullRequest, rows: pullRequest.rows.map(shown) } }),
  };
}

test.for(recorded("rows").map((each) => [each.stage, each]))(
  "a released run that is %s reads as it did, and goes on to its end",
  async ([, { rows, reports, assignments }]) => {
    const database = await upgraded(rows);
    const [run] = rows.runs;
    const readTasks = async () => (await listTasks(database, run.id, { limit: 1000 })).items;
    expect({ run: await readRun(database, run.id), tasks: await readTasks() }).toMatchObject(reports);

    const tokens = rows.lanes.filter(({ state }) => state === "claimed").map((lane) => lane.token_hash);
    for (const [index, token] of tokens.entries())
      expect(await assignmentFor(database, token)).toMatchObject(actedOn(assignments[index]));

    await carryToEnd(database, run.id, tokens);
    const wasCancelling = run.halt?.into === "cancelled";
    expect((await readRun(database, run.id)).state).toBe(wasCancelling ? "cancelled" : "done");

    // What had landed, or was about to, is on the target as that very commit.
    const settled = [
      ...rows.tasks.filter(({ commit }) => commit !== null),
      ...(run.candidate?.landings ?? []).map(({ task, commit }) => ({ id: task, commit })),
    ];
    const commits = settled.map(({ id, commit }) => expect.objectContaining({ id, commit }));
    expect(await readTasks()).toEqual(expect.arrayContaining(commits));
  },
);

test("a released service that runs on after the migration sees an outage, which its workers wait out", async () => {
  const url = await freshDatabase({ migrated: false });
  await migrate(url, RELEASED_MIGRATIONS);
  const [{ rows }] = recorded("rows");
  await insertRows(url, rows);
  const columns = Object.keys(rows.runs[0]).map((name) => `runs."${name}"`);
  const firstStepOfEveryDecision = `SELECT ${columns.join(", ")} FROM runs FOR NO KEY UPDATE`;
  expect(await query(url, firstStepOfEveryDecision)).toHaveLength(1);

  await migrate(url);
  await expect(query(url, firstStepOfEveryDecision)).rejects.toMatchObject({ code: "57P03" });
});
