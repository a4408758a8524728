import * as common from "@grafana/grafana-foundation-sdk/common";
import { ThresholdsConfigBuilder, ThresholdsMode } from "@grafana/grafana-foundation-sdk/dashboard";
import { DataqueryBuilder } from "@grafana/grafana-foundation-sdk/prometheus";
import { PanelBuilder as StatBuilder } from "@grafana/grafana-foundation-sdk/stat";
import { PanelBuilder as GraphBuilder } from "@grafana/grafana-foundation-sdk/timeseries";

export const DATASOURCE = { type: "prometheus", uid: "${datasource}" };

export type Panel = StatBuilder | GraphBuilder;

interface Figure {
  title: string;
  description: string;
  unit?: string;
  query: string;
  /** Anything above 0 wants a look. */
  isTrouble?: boolean;
}

/** One number, a sixth of the screen wide. */
export function figure({ title, description, unit = "short", query, isTrouble = false }: Figure): Panel {
  const steps = [{ value: null, color: "text" }, ...(isTrouble ? [{ value: 1, color: "orange" }] : [])];
  return new StatBuilder()
    .title(title)
    .description(description)
    .datasource(DATASOURCE)
    .span(4)
    .height(4)
    .unit(unit)
    .graphMode(common.BigValueGraphMode.None)
    .thresholds(new ThresholdsConfigBuilder().mode(ThresholdsMode.Absolute).steps(steps))
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(["lastNotNull"]))
    .withTarget(new DataqueryBuilder().refId("A").expr(query).instant());
}

interface Graph {
  title: string;
  description: string;
  unit?: string;
  /** By the legend of each. */
  queries: Record<string, string>;
  stacked?: boolean;
  /** Of 24. */
  width?: number;
}

export function graph({ title, description, unit = "short", queries, stacked = false, width = 8 }: Graph): Panel {
  const targets = Object.entries(queries).map(([legend, query], index) =>
    new DataqueryBuilder()
      .refId(String.fromCodePoint(65 + index))
      .expr(query)
      .legendFormat(legend)
      .range(),
  );
  const stacking = stacked ? common.StackingMode.Normal : common.StackingMode.None;
  return new GraphBuilder()
    .title(title)
    .description(description)
    .datasource(DATASOURCE)
    .span(width)
    .height(8)
    .unit(unit)
    .min(0)
    .noValue("None")
    .fillOpacity(stacked ? 50 : 0)
    .stacking(new common.StackingConfigBuilder().mode(stacking))
    .legend(
      new common.VizLegendOptionsBuilder()
        .showLegend(true)
        .displayMode(common.LegendDisplayMode.List)
        .placement(common.LegendPlacement.Bottom),
    )
    .tooltip(
      new common.VizTooltipOptionsBuilder().mode(common.TooltipDisplayMode.Multi).sort(common.SortOrder.Descending),
    )
    .targets(targets);
}
