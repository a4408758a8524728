import { expect, test } from "vitest";
import { ListeningPeriod } from "./listening-period.ts";

function confirmedAt(...times: number[]) {
  const period = new ListeningPeriod(30);
  for (const time of times) period.confirm(time);
  return period;
}

test("lasts from the first confirmation to the latest", () => {
  expect([confirmedAt(0, 30, 59).hasLasted(60), confirmedAt(0, 30, 60).hasLasted(60)]).toEqual([false, true]);
});

test("starts again after a sleep, or when the clock is set back", () => {
  expect([confirmedAt(0, 30, 60, 91).hasLasted(1), confirmedAt(0, 30, 60, 29).hasLasted(1)]).toEqual([false, false]);
});

test("starts again after an outage, however short", () => {
  const period = confirmedAt(0, 30, 60);
  period.lose();
  period.confirm(61);
  expect(period.hasLasted(1)).toBe(false);
});
