import { expect, test } from "vitest";
import { firstTick, nextTick } from "./schedule.ts";

const at = (time: string) => new Date(`2030-03-${time}Z`);

test("ticks that were missed collapse into one, and an interval keeps its beat", () => {
  expect(nextTick({ everyMs: 3_600_000 }, at("01T00:00"), at("09T07:20"))).toEqual(at("09T08:00"));
  expect(nextTick({ cron: "0 3 * * *", timezone: "UTC" }, at("01T03:00"), at("09T07:20"))).toEqual(at("10T03:00"));
});

test("a cron expression follows its time zone's clock change", () => {
  const nightly = { cron: "0 4 * * *", timezone: "Europe/Berlin" };
  expect(firstTick(nightly, at("29T12:00"))).toEqual(at("30T03:00"));
  expect(firstTick(nightly, at("30T12:00"))).toEqual(at("31T02:00"));
});

test.each(["nightly", "61 * * * *", "0 0 31 2 *"])("the cron expression %j is refused", (cron) => {
  expect(() => firstTick({ cron, timezone: "UTC" }, at("01T00:00"))).toThrow("cannot be used");
});
