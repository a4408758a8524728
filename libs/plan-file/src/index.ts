export { decodeText } from "./decode-text.ts";
export { InvalidPlan, type PlacedProblem } from "./invalid-plan.ts";
export { readPlan, readPlanWithGlobs, type ReadPlan } from "./read-plan.ts";
export { readPlanSettings, withStandInTask } from "./read-settings.ts";
