import { formatDuration } from "@laneway/domain";
import type { VNode } from "preact";
import { useNow } from "../live/use-now.ts";

export const UNKNOWN = "–";

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const DAY_AND_TIME = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;
const datesOfThisYear = new Intl.DateTimeFormat(undefined, DAY_AND_TIME);
const datesOfOtherYears = new Intl.DateTimeFormat(undefined, { ...DAY_AND_TIME, year: "numeric" });

export const count = (number: number): string => number.toLocaleString("en-US");
export const counted = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const shortHash = (hash: string): string => hash.slice(0, 8);

/** The next whole cent. Work goes on only under a limit that is above what it has cost. */
export function leastLimitAbove(spentUsd: number): number {
  return Math.floor(100 * spentUsd + 1) / 100;
}

/** A repository's last path segment, which is what people call it. */
export function repoName(repo: string): string {
  return (
    repo
      .replace(/(\.git)?\/*$/, "")
      .split(/[/:]/)
      .at(-1) || repo
  );
}

export function Cost({ usd }: { usd: number | null }): VNode {
  if (usd === null)
    return (
      <span class="quiet" title="No agent has reported a cost">
        {UNKNOWN}
      </span>
    );
  return <>{usd > 0 && usd < 0.005 ? "< $0.01" : dollars.format(usd)}</>;
}

export function Moment({ at }: { at: string }): VNode {
  const date = new Date(at);
  const dates = date.getFullYear() === new Date().getFullYear() ? datesOfThisYear : datesOfOtherYears;
  return (
    <time dateTime={at} title={at}>
      {dates.format(date)}
    </time>
  );
}

/** Counts on until there is a `to`. */
export function Elapsed({ from, to }: { from: string | null; to: string | null }): VNode {
  const now = useNow(from !== null && to === null);
  if (from === null) return <span class="quiet">{UNKNOWN}</span>;
  return <>{formatDuration(Math.max(0, (to === null ? now : Date.parse(to)) - Date.parse(from)))}</>;
}
