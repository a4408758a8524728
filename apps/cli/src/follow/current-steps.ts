import type { TaskReport } from "@laneway/api";
import { isInFlight, type RunEvent } from "@laneway/domain";

/** What each running lane last said that it is doing, such as running `setup` or a check. */
export class CurrentSteps {
  readonly #byLane = new Map<string | null, Pick<RunEvent, "task" | "kind" | "message">>();

  onEvent(event: RunEvent): void {
    if (event.type === "lane.step") this.#byLane.set(event.lane, event);
    // A lane that is back at its agent's work does just what its task's state says.
    const isAtAgent = event.type === "lane.step" && event.code === "agent";
    if (event.type === "lane.ended" || isAtAgent) this.#byLane.delete(event.lane);
  }

  /** A task that is landing has no lane of its own, so it shows the step of the run's landing. */
  of({ id, state }: Pick<TaskReport, "id" | "state">): string | undefined {
    if (!isInFlight(state)) return undefined;
    const step = [...this.#byLane.values()].find(({ task, kind }) =>
      state === "landing" ? kind === "land" : task === id,
    );
    return step?.message ?? undefined;
  }
}
