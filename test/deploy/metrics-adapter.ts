import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { parse } from "yaml";
import { certificatesFor } from "./certificates.ts";
import { NAMESPACE } from "./chart.ts";
import type { ControlPlane } from "./control-plane.ts";
import { ROOT } from "./programs.ts";
import type { Prometheus } from "./prometheus.ts";

const GROUP = "external.metrics.k8s.io";
const API = `${GROUP}/v1beta1`;
const PORT = 6444;

const [rule] = parse(readFileSync(join(ROOT, "deploy/prometheus-adapter.yaml"), "utf8")).rules.external;

async function answer(prometheus: Prometheus, { pathname, searchParams }: URL) {
  const [, namespace, metricName] = /\/namespaces\/(.+)\/(.+)$/.exec(pathname) ?? [];
  if (!metricName) {
    const resource = { name: "laneway_lane_demand", namespaced: true, kind: "ExternalMetricValueList", verbs: ["get"] };
    return { kind: "APIResourceList", apiVersion: "v1", groupVersion: API, resources: [resource] };
  }
  const matchers = `namespace=${namespace},${searchParams.get("labelSelector")}`.replaceAll(/=([^,]+)/g, '="$1"');
  const query = rule.metricsQuery.replace("<<.Series>>", metricName).replace("<<.LabelMatchers>>", matchers);
  const items = (await prometheus.query(query)).map(({ metric, value: [, value] }) => ({
    metricName,
    metricLabels: metric,
    timestamp: new Date().toISOString(),
    value,
  }));
  return { kind: "ExternalMetricValueList", apiVersion: API, metadata: {}, items };
}

/** Stands in for prometheus-adapter, which neither Debian nor conda-forge has. It asks the query that Laneway ships for it. */
export async function serveExternalMetrics(plane: ControlPlane, prometheus: Prometheus) {
  const { "tls.crt": cert, "tls.key": key } = await certificatesFor("localhost");
  const server = createServer({ cert, key }, (request, response) => {
    if (!request.url!.startsWith(`/apis/${API}`)) return void response.writeHead(404).end();
    answer(prometheus, new URL(request.url!, "https://localhost")).then(
      (body) => response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body)),
      (error) => response.writeHead(500).end(String(error)),
    );
  });
  await once(server.listen(PORT, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const service = { name: "adapter", namespace: NAMESPACE };
  await plane.apply([
    { apiVersion: "v1", kind: "Service", metadata: service, spec: { type: "ExternalName", externalName: "localhost" } },
    {
      apiVersion: "apiregistration.k8s.io/v1",
      kind: "APIService",
      metadata: { name: `v1beta1.${GROUP}` },
      spec: {
        group: GROUP,
        version: "v1beta1",
        service: { ...service, port: PORT },
        insecureSkipTLSVerify: true,
        groupPriorityMinimum: 100,
        versionPriority: 100,
      },
    },
  ]);
  await plane.kubectl(["wait", "--for=condition=Available", "--timeout=90s", `apiservice/v1beta1.${GROUP}`]);
}
