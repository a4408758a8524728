import type { RunReport } from "@laneway/api";
import type { Client } from "@laneway/client";
import { isWorking, Refusal } from "@laneway/domain";

/** Whether a run will move without a person. A proposed one does until its base commit is known. */
export function isUnderWay({ state, digest }: RunReport): boolean {
  return state === "queued" || isWorking(state) || (state === "proposed" && digest === null);
}

/** Pauses `run` if it is spending anything. One that has just ended, or is being cancelled, is left as it is. */
export async function pauseIfWorking(client: Client, { id, state }: RunReport): Promise<void> {
  if (state !== "queued" && !isWorking(state)) return;
  await client.pause(id).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.kind === "conflict")) throw error;
  });
}

/** Tells whether any run is under way. While one is, that takes a single request. */
export function activityProbe(client: Client): () => Promise<boolean> {
  let known: RunReport | undefined;
  return async () => {
    if (known && isUnderWay(await client.run(known.id))) return true;
    known = (await client.allRuns()).find(isUnderWay);
    return known !== undefined;
  };
}
