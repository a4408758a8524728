import { MAX_PAGE } from "@laneway/api";
import type { Client, LaneReport, Page, TaskReport } from "@laneway/client";
import { isFinished } from "@laneway/domain";

type ReadPage<Item> = (client: Client, cursor?: string) => Promise<Page<Item>>;
type ReadList<Item> = (client: Client) => Promise<Item[]>;

/** Reads a list that grows at its end. A full page whose items will never change again is fetched only once. */
export function listReader<Item>(readPage: ReadPage<Item>, isSettled: (item: Item) => boolean): ReadList<Item> {
  const settled = new Map<string | undefined, Page<Item>>();
  return async (client) => {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const page = settled.get(cursor) ?? (await readPage(client, cursor));
      if (page.next !== null && page.items.every(isSettled)) settled.set(cursor, page);
      items.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor !== undefined);
    return items;
  };
}

export function taskReader(run: string): ReadList<TaskReport> {
  return listReader(
    (client, cursor) => client.call("listTasks", { run, query: { limit: MAX_PAGE, cursor } }),
    (task) => isFinished(task.state),
  );
}

export function laneReader(run: string): ReadList<LaneReport> {
  return listReader(
    (client, cursor) => client.call("listLanes", { run, query: { limit: MAX_PAGE, cursor } }),
    (lane) => lane.state === "ended",
  );
}
