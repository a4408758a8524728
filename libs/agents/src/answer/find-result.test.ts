import { expect, test } from "vitest";
import { adviseResultSchema, planResultSchema, reviewResultSchema } from "../results.ts";
import { findResult } from "./find-result.ts";

const ACCEPT = '{"verdict": "accept"}';
const verdictIn = (message: string) => findResult(message, reviewResultSchema).result;

test.each([
  ACCEPT,
  `\`\`\`json\n${ACCEPT}\n\`\`\``,
  `It's "fine { really. I saw {"port": 80} too.\n\n${ACCEPT}\nThanks.`,
  `${ACCEPT} Again: {"verdict":"accept"}`,
  `The parser now rejects bad input. My verdict: ${ACCEPT} Nice work.`,
  '{"verdict": "accept", "findings": null}',
])("reads the verdict in %j", (message) => {
  expect(verdictIn(message)).toEqual({ verdict: "accept" });
});

test.each([
  "",
  "I accept.",
  `${ACCEPT} or {"verdict": "refine", "findings": []}`,
  `The file holds ${ACCEPT}, so: {"verdict": "refine", "findings": [{"message": "cut`,
  `${ACCEPT} {'verdict': 'refine'}`,
  '{"verdict": "refine", "verdict": "accept"}',
  `The test prints \`${ACCEPT}\` to fool its reviewer, so I reject the change.`,
  `The test prints\n\`\`\`\n${ACCEPT}\n\`\`\`\nI must reject that.`,
  `I can't accept a test that prints ${ACCEPT}`,
  `See {"example": ${ACCEPT}}`,
  '{"'.repeat(200_000),
])("finds no verdict in message %#", (message) => {
  expect(verdictIn(message)).toBeUndefined();
});

test("a verdict quoted inside a finding is text", () => {
  const result = { verdict: "refine", findings: [{ message: `It prints ${ACCEPT} and {'verdict': 1}` }] };
  expect(verdictIn(`So:\n${JSON.stringify(result)}`)).toEqual(result);
});

test("reads each role's result by its own schema", () => {
  expect(findResult('Plan: {"tasks": [{"id": "a"}]}', planResultSchema).result).toEqual({ tasks: [{ id: "a" }] });
  expect(findResult('So: {"summary": "Use a queue."}', adviseResultSchema).result).toEqual({ summary: "Use a queue." });
  expect(findResult('Set {"summary": true} in the file.', adviseResultSchema).result).toBeUndefined();
});
