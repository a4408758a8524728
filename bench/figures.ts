/** One sample of something that a row measures. Samples of one name make a line of the table. */
export interface Figure {
  name: string;
  value: number;
  unit?: "×" | "ms" | "s" | "MB" | "GB" | "%";
}

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

export async function timeMs(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** For each name: the median of its samples, the least and the most, and how many there are. */
export function summaryOf(figures: Figure[]): string[][] {
  const units = new Map(figures.map(({ name, unit = "" }) => [name, unit]));
  return [...units].map(([name, unit]) => {
    const values = figures.filter((figure) => figure.name === name).map(({ value }) => value);
    const spread = `${THREE_DIGITS.format(Math.min(...values))} to ${THREE_DIGITS.format(Math.max(...values))}`;
    return [name, `${THREE_DIGITS.format(median(values))} ${unit}`.trim(), spread, String(values.length)];
  });
}
