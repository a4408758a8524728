import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHART, NAMESPACE, type Manifest } from "./chart.ts";
import { Daemon } from "./daemon.ts";
import { ROOT } from "./programs.ts";

const ADDRESS = "127.0.0.1:9090";

export interface Series {
  metric: Record<string, string>;
  value: [number, string];
  values: [number, string][];
}

/** A real Prometheus with the chart's alerts. It scrapes the pods that run now, as their annotations ask. */
export class Prometheus {
  readonly startedAt = Date.now() / 1000;

  static async scraping({ dir, pods }: { dir: string; pods: { address: string; template: Manifest }[] }) {
    const targets = pods
      .filter(({ template }) => template.metadata.annotations["prometheus.io/scrape"] === "true")
      .map(({ address, template: { metadata } }) => ({
        targets: [`${address}:${metadata.annotations["prometheus.io/port"]}`],
        labels: { namespace: NAMESPACE, app_kubernetes_io_component: metadata.labels["app.kubernetes.io/component"] },
      }));
    const config = {
      global: { scrape_interval: "1s", evaluation_interval: "1s" },
      rule_files: [join(ROOT, CHART, "alerts.yaml")],
      scrape_configs: [{ job_name: "pods", static_configs: targets }],
    };
    writeFileSync(join(dir, "prometheus.json"), JSON.stringify(config));
    const files = [`--config.file=${dir}/prometheus.json`, `--storage.tsdb.path=${dir}/prometheus`];
    const daemon = new Daemon(["prometheus", ...files, `--web.listen-address=${ADDRESS}`]);
    const prometheus = new Prometheus();
    await daemon.until(
      async () => (await prometheus.query("count_over_time(up[1m]) > 1 and up == 1")).length === targets.length,
    );
    return prometheus;
  }

  query(query: string) {
    return this.#ask("query", { query });
  }

  /** Since it started. */
  history(query: string) {
    return this.#ask("query_range", { query, start: `${this.startedAt}`, end: `${Date.now() / 1000}`, step: "0.5" });
  }

  async #ask(path: string, parameters: Record<string, string>): Promise<Series[]> {
    const answer = await (await fetch(`http://${ADDRESS}/api/v1/${path}?${new URLSearchParams(parameters)}`)).json();
    if (answer.status !== "success") throw new Error(`${parameters.query}: ${answer.error}`);
    return answer.data.result;
  }
}
