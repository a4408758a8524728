import { afterAll, test } from "vitest";
import { brokenMerges } from "./rows/broken-merges.ts";
import { checkRuns } from "./rows/check-runs.ts";
import { confinedStart } from "./rows/confined-start.ts";
import { deepPlan } from "./rows/deep-plan.ts";
import { finishingTime } from "./rows/finishing-time.ts";
import { dicedSuite, flakySuite } from "./rows/flaky-suite.ts";
import { fleet } from "./rows/fleet.ts";
import { handOff } from "./rows/hand-off.ts";
import { install } from "./rows/install.ts";
import { firstByte, manyStreams } from "./rows/key-proxy.ts";
import { largeRun } from "./rows/large-run.ts";
import { largeViews } from "./rows/large-views.ts";
import { overhead } from "./rows/overhead.ts";
import { twoSchedulers } from "./rows/two-schedulers.ts";

const ROWS = [
  ["Slow suite: finishing time over its lower bound, for a plan five layers deep", "at most 1.25×", deepPlan],
  [
    "Slow suite: runs of it from a good task's build to its landing, median and worst, when 3 of 24 break the merge",
    "at most 3; 4",
    brokenMerges,
  ],
  ["Flaky suite: builders sent back when one run in five fails, and no tree fails twice", "0", flakySuite],
  ["Flaky suite: the same when dice decide, in a repository's first run and in its second", "none", dicedSuite],
  ["Time per task on 5,000 files, over a script with a fresh worktree per task", "at most 0.33×", overhead],
  ["Finishing time over its lower bound, with agents of 2 to 14 s", "at most 1.2×", finishingTime],
  ["Check runs for 32 tasks that finish together, one of them bad, at a serial gate", "at most 46", checkRuns],
  ["Installs for 12 tasks; a further slot's time to be ready, over a cold install's", "1; at most 0.2×", install],
  ["Hand-off from one lane to the next, over graphile-worker's", "at most 4×", handOff],
  ["Time per lane at 20,000 tasks, over that at 200; with a queue on one scope", "at most 2×", largeRun],
  ["1,000 lanes held at once: leases, and the scheduler's peak memory", "0 lost; under 300 MB", fleet],
  ["Lanes a second with two schedulers, over one", "none", twoSchedulers],
  [
    "Confinement: time added to the start of a lane's first program; of each later one",
    "at most 100 ms",
    confinedStart,
  ],
  ["Key proxy: time added to an answer's first byte; the same under a cost limit", "at most 5 ms", firstByte],
  ["Key proxy: the worker's memory early and late in 64 streams at once", "flat", manyStreams],
  ["Console: the longest that opening 30,000 lines holds the page, for a diff; for a log", "under 200 ms", largeViews],
] as const;

const table = ["| Measure | Target | Measured | From |", "| --- | --- | --- | --- |"];

// Vitest only starts and stops the servers here. A row fails if its run goes wrong, never for its figure.
for (const [measure, target, take] of ROWS) {
  // oxlint-disable-next-line vitest/expect-expect, vitest/valid-title -- A benchmark reports, and asserts no figure.
  test(measure, async () => {
    const { measured, detail } = await take();
    table.push(`| ${[measure, target, measured, detail].join(" | ")} |`);
  });
}

afterAll(() => void process.stdout.write(`\n${table.join("\n")}\n\n`));
