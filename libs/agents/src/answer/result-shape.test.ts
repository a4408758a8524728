import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { buildResultSchema, planResultSchema, reviewResultSchema } from "../results.ts";
import { resultShape, strictShape, withoutNulls } from "./result-shape.ts";

test("a union becomes one object that takes each of its variants", () => {
  const shape = resultShape(buildResultSchema);
  const takes = new Ajv({ strict: false }).compile(shape);
  expect(shape.type).toBe("object");
  const results = [{}, { status: "blocked", scope: ["a"] }, { status: "split", tasks: [{}] }, { status: "done" }];
  expect(results.map((result) => takes(result))).toEqual([true, true, true, false]);
});

test("the strict form requires every key, and what fits it is a result once its nulls are gone", () => {
  const takes = new Ajv({ strict: false }).compile(strictShape(resultShape(reviewResultSchema))!);
  const written = {
    verdict: "refine",
    summary: null,
    answers: null,
    findings: [{ message: "No.", file: null, line: 3 }],
  };
  expect([takes(written), takes({ verdict: "accept" }), takes({ ...written, more: 1 })]).toEqual([true, false, false]);
  expect(withoutNulls(written)).toStrictEqual({ verdict: "refine", findings: [{ message: "No.", line: 3 }] });
});

test("a result with a part that may be anything has no strict form", () => {
  expect(strictShape(resultShape(planResultSchema))).toBeNull();
});
