/** Lanes take minutes and end seldom, so a shorter window would show spikes and gaps. */
export const WINDOW = "15m";

export const COMPONENT = "app_kubernetes_io_component";

function select(metric: string, matchers: string[]): string {
  return `laneway_${metric}{${['namespace=~"$namespace"', ...matchers].join(", ")}}`;
}

/** A metric of the whole installation. */
export function overall(metric: string, ...matchers: string[]): string {
  return select(metric, matchers);
}

/** A metric of the pools that the viewer has chosen. */
export function pooled(metric: string, ...matchers: string[]): string {
  return select(metric, ['pool=~"$pool"', ...matchers]);
}

export function sum(by: string, expression: string): string {
  return by === "" ? `sum(${expression})` : `sum by (${by}) (${expression})`;
}

/** Every scheduler reports the gauges that come from Postgres, so only one of them may count. */
export function once(series: string, ...labels: string[]): string {
  return `max by (${["namespace", "pool", ...labels].join(", ")}) (${series})`;
}

export function increase(by: string, series: string, window = WINDOW): string {
  return sum(by, `increase(${series}[${window}])`);
}

/** Counters start at 0 for every code, and a legend would list them all. */
export function nonZero(expression: string): string {
  return `${expression} > 0`;
}

export function quantile(share: number, by: string, buckets: string, window = WINDOW): string {
  return nonZero(`histogram_quantile(${share}, ${sum(by === "" ? "le" : `le, ${by}`, `rate(${buckets}[${window}])`)})`);
}

export function mean(by: string, histogram: string, window = WINDOW): string {
  const of = (part: string): string => increase(by, pooled(`${histogram}_${part}`), window);
  return `${of("sum")} / (${nonZero(of("count"))})`;
}
