import { expect, test } from "vitest";
import { schedulerSettings } from "./settings.ts";

const settings = (env: Record<string, string>) => schedulerSettings({ LANEWAY_DATABASE_URL: "postgres://db", ...env });

test("logs may be kept for ever, but never for longer than their run", () => {
  expect(settings({ LANEWAY_KEEP_LOGS: "forever", LANEWAY_KEEP_RUNS: "forever" }).keepLogsMs).toBe(Infinity);
  expect(settings({ LANEWAY_KEEP_LOGS: "forever", LANEWAY_KEEP_RUNS: "2h" }).keepLogsMs).toBe(7_200_000);
});

test("refuses a retention without a unit, instead of guessing what to delete", () => {
  expect(() => settings({ LANEWAY_KEEP_RUNS: "30" })).toThrow("LANEWAY_KEEP_RUNS must be a number with a unit");
});

test("knows the pool named default unless it is given others, and refuses a name that no plan could use", () => {
  expect(settings({}).pools).toEqual(["default"]);
  expect(settings({ LANEWAY_POOLS: "web, gpu" }).pools).toEqual(["web", "gpu"]);
  expect(() => settings({ LANEWAY_POOLS: "web,GPU" })).toThrow("LANEWAY_POOLS must be up to 63 lower-case letters");
});
