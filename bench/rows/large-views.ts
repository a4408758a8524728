import type { Page } from "playwright-core";
import { openPage, signInLink } from "../../test/console/browser.ts";
import { Cluster, task } from "../../test/kit/index.ts";
import type { Figure } from "../figures.ts";

const LINES = 30_000;
const OPENINGS = 9;

/** Chromium reports only what holds a page for 50 ms or more. A timer that is always due notices shorter holds too. */
const HOLD_METER = `{
  let last = performance.now();
  window.longestHold = 0;
  setInterval(() => {
    window.longestHold = Math.max(window.longestHold, performance.now() - last);
    last = performance.now();
  });
}`;

/** From going to `place`, in a console that has just been loaded, until `text` is drawn. */
async function longestHolds(page: Page, place: string, text: string): Promise<number[]> {
  const holds = [];
  for (let opening = 0; opening < OPENINGS; opening += 1) {
    await page.reload();
    await page.getByRole("table").waitFor();
    await page.evaluate(HOLD_METER);
    await page.evaluate(`location.hash = "#/${place}"`);
    await page.getByText(text).waitFor();
    holds.push(await page.evaluate<number>("new Promise((done) => setTimeout(() => done(window.longestHold), 200))"));
    await page.goBack();
  }
  return holds;
}

export async function largeViews(): Promise<Figure[]> {
  const cluster = await Cluster.start({ durable: true });
  const lines = `seq -f 'export const value%g = compute("a line of ordinary length");' ${LINES}`;
  cluster.agent.on("build:diff", `${lines} > diff.txt`);
  cluster.agent.on("review:log", `${lines}; . "$STAGE/scripts/review"`);
  const { id: run } = await cluster.run({ tasks: [task("diff"), task("log")] });
  const review = (await cluster.client.lanes(run, "log")).find(({ kind }) => kind === "review")!;
  const page = await openPage(signInLink(cluster, `runs/${run}?view=tasks`));

  const diff = await longestHolds(page, `runs/${run}/tasks/diff`, "value1 =");
  const log = await longestHolds(page, `runs/${run}/tasks/log?lane=${review.id}`, `value${LINES} =`);
  return [
    ...diff.map((value): Figure => ({ name: "The longest hold by a diff", value, unit: "ms" })),
    ...log.map((value): Figure => ({ name: "The longest hold by a log", value, unit: "ms" })),
  ];
}
