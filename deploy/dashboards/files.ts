import { fileURLToPath } from "node:url";
import { delivery } from "./delivery.ts";
import { fleet } from "./fleet.ts";

/** Helm reads only what is inside a chart, so the JSON is committed there. Compose mounts the same folder. */
export const DASHBOARD_FILES = [fleet, delivery].map((dashboard) => ({
  path: fileURLToPath(new URL(`../helm/laneway/dashboards/${dashboard.uid}.json`, import.meta.url)),
  text: `${JSON.stringify(dashboard, null, 2)}\n`,
}));
