import { expect, it } from "vitest";
import { pullRequestAccount } from "./accounts.ts";

const account = (id, outcome, fields) => ({
  id,
  outcome,
  issue: null,
  parent: null,
  depends_on: [],
  triage: null,
  ...fields,
});

it.for([
  [["landed", "answered"], [7]],
  [["answered"], []],
  [["landed", "skipped"], []],
])("of an issue whose parts ended as %j, a pull request closes %j", ([outcomes, closes]) => {
  const parts = outcomes.map((outcome, index) => account(`part${index}`, outcome, { parent: "whole" }));
  expect(pullRequestAccount([account("whole", "split", { issue: 7 }), ...parts], "complete").closes).toEqual(closes);
});
