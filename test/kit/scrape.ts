export interface Sample {
  name: string;
  labels: Record<string, string>;
  value: number;
}

/** What a service's `/metrics` says. */
export async function scrape({ url }: { url: string }) {
  const text = await (await fetch(`${url}/metrics`)).text();
  const samples = [...text.matchAll(/^(\w+)(?:\{(.*)\})? (\S+)$/gm)].map(([, name, labels = "", value]): Sample => ({
    name: name!,
    labels: Object.fromEntries([...labels.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, given]) => [key, given])),
    value: Number(value),
  }));
  return {
    text,
    samples,
    /** The sums of a metric by one label, without the zeros. */
    by(metric: string, label: string) {
      const sums: Record<string, number> = {};
      for (const { name, labels, value } of samples)
        if (name === metric && value !== 0) sums[labels[label]!] = (sums[labels[label]!] ?? 0) + value;
      return sums;
    },
  };
}
