import { addRun, Database, decideLocked, lockRun } from "@laneway/store";
import { expect, it, onTestFinished } from "vitest";
import { freshDatabase } from "../kit/fixtures.ts";
import { simulate } from "../simulation/simulate.ts";
import { EPOCH } from "../simulation/world/world.ts";

const SEEDS = [1, 2, 3, 4, 5, 6];

it(
  "makes the same decisions on Postgres as in memory, through whole simulated runs",
  { timeout: 600_000 },
  async () => {
    for (const seed of SEEDS) {
      // Findings outlive their run, and each simulation starts with none.
      const database = await Database.open(await freshDatabase());
      onTestFinished(() => database.close());
      const { submission, journal } = simulate(seed).world;
      const { id } = submission;
      await database.transaction((transaction) => addRun(transaction, submission, EPOCH));

      for (const [step, { now, actor, rule, answer, decision }] of journal.entries()) {
        // This is `decide`, with the simulation's clock in place of the database's.
        const decided = await database.transaction(async (transaction) =>
          decideLocked(transaction, { ...(await lockRun(transaction, id)), now }, actor, rule),
        );
        expect(decided.decision, `seed ${seed}, step ${step}`).toEqual(decision);
        expect(decided.answer, `seed ${seed}, step ${step}`).toEqual(answer);
      }
    }
  },
);
