import { inScope } from "../scope/scope.ts";
import type { Check } from "./command-schemas.ts";

/** The checks that a change to these files calls for. */
export function checksForPaths(checks: readonly Check[], changed: readonly string[]): Check[] {
  return checks.filter(({ paths }) => paths === undefined || changed.some((path) => inScope(paths, path)));
}

export function hasPaths(checks: readonly Check[]): boolean {
  return checks.some(({ paths }) => paths !== undefined);
}
