# Values for the prometheus-adapter chart, with which it serves the gauge that `autoscaling.mode: hpa` follows.
rules:
  external:
    - seriesQuery: laneway_lane_demand{namespace!=""}
      resources:
        overrides:
          namespace: { resource: namespace }
      # Every scheduler reports the whole demand, and an HPA adds up the series that it is given.
      metricsQuery: max by (pool, station) (<<.Series>>{<<.LabelMatchers>>})
