import type { Check, ForgeCheck } from "./command-schemas.ts";
import type { PlanSettings } from "./schema.ts";

export function shellChecks({ checks }: Pick<PlanSettings, "checks">): Check[] {
  return checks.filter((check) => "run" in check);
}

export function forgeCheck({ checks }: Pick<PlanSettings, "checks">): ForgeCheck | undefined {
  return checks.find((check) => "forge" in check);
}

/** Tasks that name an issue need a forge too. */
export function settingsNeedForge(settings: PlanSettings): boolean {
  return Boolean(settings.pull_request) || forgeCheck(settings) !== undefined;
}

/** Then each task reaches the target by a pull request of its own, and the run has no gate. */
export function isPerTask({ pull_request }: Pick<PlanSettings, "pull_request">): boolean {
  return pull_request === "per_task";
}
