import * as grafana from "@grafana/grafana-foundation-sdk/dashboard";
import { DATASOURCE, type Panel } from "./panels.ts";

interface Outline {
  uid: string;
  title: string;
  /** How far back it looks at first. */
  span: string;
  /** By the title of each. */
  rows: Record<string, Panel[]>;
}

/** "All" also matches series that lack the label, as those from Compose lack a namespace. */
function labelVariable(label: string, series: string): grafana.QueryVariableBuilder {
  return new grafana.QueryVariableBuilder(label)
    .datasource(DATASOURCE)
    .query(`label_values(${series}, ${label})`)
    .refresh(grafana.VariableRefresh.OnTimeRangeChanged)
    .multi(true)
    .includeAll(true)
    .allValue(".*")
    .current({ text: "All", value: "$__all" });
}

export function dashboard({ uid, title, span, rows }: Outline): grafana.Dashboard {
  const builder = new grafana.DashboardBuilder(title)
    .uid(uid)
    .tags(["laneway"])
    .time({ from: `now-${span}`, to: "now" })
    .refresh("30s")
    .tooltip(grafana.DashboardCursorSync.Crosshair)
    .link(
      new grafana.DashboardLinkBuilder("Laneway")
        .type(grafana.DashboardLinkType.Dashboards)
        .tags(["laneway"])
        .includeVars(true),
    )
    .withVariable(new grafana.DatasourceVariableBuilder("datasource").type("prometheus"))
    .withVariable(labelVariable("namespace", "laneway_lane_demand"))
    .withVariable(labelVariable("pool", 'laneway_lane_demand{namespace=~"$namespace"}'));

  // The SDK numbers no panel, and Grafana's links to a panel need a number.
  let id = 0;
  for (const [name, panels] of Object.entries(rows)) {
    builder.withRow(new grafana.RowBuilder(name).id((id += 1)));
    for (const panel of panels) builder.withPanel(panel.id((id += 1)));
  }
  return builder.build();
}
