export { decodeText } from "./decode-text.ts";
export { InvalidPlan, type PlacedProblem } from "./invalid-plan.ts";
export { readPlan } from "./read-plan.ts";
