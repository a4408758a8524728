import { expect, test } from "vitest";
import { Milestones } from "./milestones.ts";

function textsOf(...events) {
  const milestones = new Milestones();
  const blank = { task: "a", lane: null, kind: null, code: null, message: null };
  return events.flatMap((event) => milestones.of({ ...blank, ...event })).map(({ text }) => text);
}

test("gives a warning once, however many lanes give it", () => {
  const warning = { type: "lane.warning", code: "check.silent", message: "Quiet." };
  expect(textsOf(warning, { ...warning, task: "b" }, { ...warning, message: "Another." })).toEqual([
    "check.silent: Quiet.",
    "check.silent: Another.",
  ]);
});

test("names a step again only after another", () => {
  const step = (message) => ({ type: "lane.step", lane: "r-1", message });
  const claimed = { type: "lane.claimed", lane: "r-1", kind: "build" };
  expect(textsOf(claimed, step("building"), step("setting up"), step("building"))).toEqual([
    "building",
    "setting up",
    "building",
  ]);
});

test.each(["building", "pending"])("says why a landing has sent a task back to %s, and only once", (state) => {
  const sentBack = { type: `task.${state}`, code: "merge.conflict", message: "In a.txt." };
  expect(textsOf({ type: "task.landing" }, sentBack, { ...sentBack, type: "task.building" })).toEqual([
    "landing",
    "merge.conflict: In a.txt.",
  ]);
});
