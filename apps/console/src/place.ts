import { useEffect, useState } from "preact/hooks";

/** Where a person is. All of it is in the address's fragment, so any view can be shared, and the gateway needs no routes. */
export interface Place {
  path: string[];
  query: URLSearchParams;
}

export type Query = Record<string, string | number | undefined>;

export function currentPlace(): Place {
  const [path = "", ...query] = location.hash.slice(1).split("?");
  // Ids hold nothing that needs an escape, so segments are taken as they are.
  return { path: path.split("/").filter(Boolean), query: new URLSearchParams(query.join("?")) };
}

export function linkTo(path: string[], query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `#/${path.join("/")}${given.length > 0 ? `?${new URLSearchParams(given).toString()}` : ""}`;
}

export const runLink = (run: string, query?: Query): string => linkTo(["runs", run], query);
export const taskLink = (run: string, task: string, query?: Query): string =>
  linkTo(["runs", run, "tasks", task], query);
export const laneLink = (run: string, lane: string): string => linkTo(["runs", run, "lanes", lane]);

/** This page, with part of its query changed. */
export function linkHere(change: Query): string {
  const { path, query } = currentPlace();
  return linkTo(path, { ...Object.fromEntries(query), ...change });
}

/** For changes that the Back button should not retrace, such as each letter of a search. */
export function amendPlace(change: Query): void {
  history.replaceState(null, "", linkHere(change));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function usePlace(): Place {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    update();
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return currentPlace();
}
