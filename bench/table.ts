import { afterAll, test } from "vitest";
import { summaryOf, type Figure } from "./figures.ts";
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

/** How often a row is taken, each time on new servers. */
const TAKES = Number(process.env.TAKES ?? 3);

const ROWS = {
  "Deep plan": deepPlan,
  "Broken merges": brokenMerges,
  "Flaky suite": flakySuite,
  "Flaky suite with dice": dicedSuite,
  "Time per task": overhead,
  "Finishing time": finishingTime,
  "Check runs": checkRuns,
  Installs: install,
  "Hand-off": handOff,
  "1,000 lanes": fleet,
  "Two schedulers": twoSchedulers,
  Confinement: confinedStart,
  "Key proxy: first byte": firstByte,
  "Key proxy: streams": manyStreams,
};

/** One take of these has many samples. */
const ROWS_TAKEN_ONCE = { Console: largeViews, "Time per lane": largeRun };

const samples = new Map<string, Figure[]>();

// Vitest only starts and stops the servers here. A row fails if its run goes wrong, never for its figure.
function take(rows: Record<string, () => Promise<Figure[]>>) {
  for (const [row, measure] of Object.entries(rows)) {
    // oxlint-disable-next-line vitest/expect-expect, vitest/valid-title -- A benchmark reports, and asserts no figure.
    test(row, async () => {
      const figures = await measure();
      samples.set(row, [...(samples.get(row) ?? []), ...figures]);
      process.stdout.write(`${row}: ${JSON.stringify(figures)}\n`);
    });
  }
}

take(ROWS_TAKEN_ONCE);
// All rows in turn, so that a slow quarter of an hour spoils one sample of each, and not all of one.
for (let turn = 0; turn < TAKES; turn += 1) take(ROWS);

afterAll(() => {
  const head = ["Row", "Figure", "Median", "Least to most", "Samples"];
  const lines = [...samples].flatMap(([row, figures]) => summaryOf(figures).map((cells) => [row, ...cells]));
  const table = [head, head.map(() => "---"), ...lines].map((cells) => `| ${cells.join(" | ")} |`);
  process.stdout.write(`\n${table.join("\n")}\n\n`);
});
