import { MAX_PAGE } from "@laneway/api";
import type { Client, LaneReport, Page, TaskReport } from "@laneway/client";
import { isFinished } from "@laneway/domain";

type ReadPage<Item> = (query: { limit: number; cursor?: string }) => Promise<Page<Item>>;

/** Reads a list that grows at its end. A full page whose items will never change again is fetched only once. */
export function listReader<Item>(readPage: ReadPage<Item>, isSettled: (item: Item) => boolean): () => Promise<Item[]> {
  const settled = new Map<string | undefined, Page<Item>>();
  return async () => {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const page = settled.get(cursor) ?? (await readPage({ limit: MAX_PAGE, cursor }));
      if (page.next !== null && page.items.every(isSettled)) settled.set(cursor, page);
      items.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor !== undefined);
    return items;
  };
}

export function taskReader(client: Client, run: string): () => Promise<TaskReport[]> {
  return listReader(
    (query) => client.call("listTasks", { run, query }),
    (task) => isFinished(task.state),
  );
}

export function laneReader(client: Client, run: string): () => Promise<LaneReport[]> {
  return listReader(
    (query) => client.call("listLanes", { run, query }),
    (lane) => lane.state === "ended",
  );
}
