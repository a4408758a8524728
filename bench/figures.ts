export interface Row {
  /** The figure that the target is about. */
  measured: string;
  /** What it was made from. */
  detail: string;
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

export async function timeMs(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const times = (ratio: number) => `${ratio.toFixed(2)}×`;
export const ms = (value: number) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
