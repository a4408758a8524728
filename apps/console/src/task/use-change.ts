import { Refusal, type Client } from "@laneway/client";
import { readPatch, type ReadPatch } from "@laneway/domain";
import { useRef } from "preact/hooks";
import { useLoad, type Load } from "../live/use-load.ts";

export interface ChangeAddress {
  run: string;
  task: string;
  attempt: number;
  /** Null for the whole change. */
  round: number | null;
}

export interface Change {
  patch: ReadPatch;
  /** What the round alone has changed is not stored, so this is all of the change up to that round. */
  includesEarlier: boolean;
}

async function readChange(client: Client, { run, task, attempt, round }: ChangeAddress): Promise<Change> {
  const read = async (since_round?: number): Promise<ReadPatch> =>
    readPatch(await client.diff(run, task, { attempt, round: round ?? undefined, since_round }));
  if (round === null || round === 1) return { patch: await read(), includesEarlier: false };
  try {
    return { patch: await read(round - 1), includesEarlier: false };
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "diff.not_stored")) throw error;
    return { patch: await read(), includesEarlier: true };
  }
}

/** While a new `version` loads, the one before it stays on the page, and `isCurrent` is false. */
export function useChange(address: ChangeAddress, version: string): { load: Load<Change>; isCurrent: boolean } {
  const where = JSON.stringify(address);
  const load = useLoad((client) => readChange(client, address), [where, version]);
  const shown = useRef({ where, load });
  if (load.state !== "loading" || shown.current.where !== where) shown.current = { where, load };
  return { load: shown.current.load, isCurrent: load.state === "loaded" };
}
