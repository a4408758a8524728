import type { Page } from "@laneway/api";

export interface PageRequest<Cursor> {
  limit: number;
  cursor?: Cursor | undefined;
}

/** `rows` was read with room for one more than `limit`, which tells whether there is a next page. */
export function pageOf<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string | number): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: rows.length > limit && last !== undefined ? String(cursorOf(last)) : null };
}
