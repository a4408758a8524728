import { type Problem, Refusal } from "@laneway/domain";

export interface Place {
  line: number;
  column: number;
}

export type PlacedProblem = Problem & Place;

export const FILE_START: Place = { line: 1, column: 1 };

/** More would help nobody, and would make the answer larger than the plan. */
export const MAX_PROBLEMS = 200;

export class InvalidPlan extends Refusal {
  readonly problems: PlacedProblem[];

  /** `total` also counts the problems that were not placed. */
  constructor(kind: "invalid" | "too_large", name: string, problems: PlacedProblem[], total = problems.length) {
    const listed = problems.toSorted((a, b) => a.line - b.line || a.column - b.column).slice(0, MAX_PROBLEMS);
    const lines = listed.map(({ line, message, fix }) => `${name}:${line}: ${message}. ${fix}`);
    if (total > listed.length) lines.push(`${name}: and ${total - listed.length} more.`);
    super(kind, { code: "plan.invalid", message: lines.join("\n"), action: "Correct the plan and try again." });
    this.name = "InvalidPlan";
    this.problems = listed;
  }
}

export function tooLarge(name: string, message: string, place = FILE_START): InvalidPlan {
  const fix = "Split the work into several plans, or keep long text in the repository.";
  return new InvalidPlan("too_large", name, [{ path: [], message, fix, ...place }]);
}
