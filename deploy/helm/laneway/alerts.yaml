# Prometheus loads this file as it is. The chart narrows each selector to its own namespace, and sets the limit on cost.
groups:
  - name: laneway
    rules:
      - alert: LanewayDemandMissing
        expr: absent(laneway_lane_demand{namespace=~".*"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No scheduler is reading Postgres, so no lane starts and the autoscalers are blind.
          runbook: docs/runbook.md#lanewaydemandmissing

      - alert: LanewayGatewayDown
        expr: absent(up{namespace=~".*", app_kubernetes_io_component="gateway"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No gateway answers, so nobody can submit or steer a run.
          runbook: docs/runbook.md#lanewaygatewaydown

      - alert: LanewayHttpErrors
        expr: |
          sum by (namespace) (rate(laneway_http_request_duration_seconds_count{namespace=~".*", route=~"/v1/.*", status=~"5.."}[5m]))
            / sum by (namespace) (rate(laneway_http_request_duration_seconds_count{namespace=~".*", route=~"/v1/.*"}[5m])) > 0.05
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: The gateway fails {{ $value | humanizePercentage }} of its requests.
          runbook: docs/runbook.md#lanewayhttperrors

      - alert: LanewayLanesWaitForWorkers
        expr: max by (namespace, pool) (laneway_longest_lane_wait_seconds{namespace=~".*"}) > 900
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A lane in pool {{ $labels.pool }} has waited over 15 minutes for a worker.
          runbook: docs/runbook.md#lanewaylaneswaitforworkers

      - alert: LanewayWorkersShort
        expr: sum by (namespace, pool) (laneway_worker_slots{namespace=~".*", state="blocked"}) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Workers in pool {{ $labels.pool }} take no lanes, for lack of memory or disk.
          runbook: docs/runbook.md#lanewayworkersshort

      - alert: LanewayLeasesExpiring
        expr: sum by (namespace, pool) (increase(laneway_lanes_ended_total{namespace=~".*", code="lease.expired"}[30m])) >= 3
        labels: { severity: warning }
        annotations:
          summary: Workers in pool {{ $labels.pool }} are dying or being cut off in the middle of lanes.
          runbook: docs/runbook.md#lanewayleasesexpiring

      - alert: LanewayGitFailing
        expr: sum by (namespace, pool) (increase(laneway_lanes_ended_total{namespace=~".*", code=~"git.failed|target.refused"}[15m])) >= 5
        labels: { severity: warning }
        annotations:
          summary: Workers in pool {{ $labels.pool }} cannot fetch or push.
          runbook: docs/runbook.md#lanewaygitfailing

      - alert: LanewayBreakerOpen
        expr: max by (namespace, pool) (laneway_runs_parked{namespace=~".*", code="breaker.open"}) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: The breaker has parked a run in pool {{ $labels.pool }}.
          runbook: docs/runbook.md#lanewaybreakeropen

      - alert: LanewayPoolMisconfigured
        expr: max by (namespace, pool, code) (laneway_runs_parked{namespace=~".*", code=~"agent.auth|agent.quota|agent.spawn_failed|secret.refused|sandbox.unavailable|forge.unconfigured"}) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: A run in pool {{ $labels.pool }} is parked with {{ $labels.code }}.
          runbook: docs/runbook.md#lanewaypoolmisconfigured

      - alert: LanewayAgentHeld
        expr: max by (namespace, pool) (max_over_time(laneway_agent_hold_seconds{namespace=~".*"}[5m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: A provider's limit has held an agent in pool {{ $labels.pool }} for half an hour.
          runbook: docs/runbook.md#lanewayagentheld

      - alert: LanewaySpendingFast
        expr: sum by (namespace) (increase(laneway_agent_cost_usd_total{namespace=~".*"}[1h])) > 100
        labels: { severity: warning }
        annotations:
          summary: Agents have cost {{ $value | printf "%.0f" }} US dollars in the last hour.
          runbook: docs/runbook.md#lanewayspendingfast

      - alert: LanewayTargetRed
        expr: sum by (namespace, pool) (increase(laneway_lanes_ended_total{namespace=~".*", code="target.red"}[15m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Nothing has landed on a target in pool {{ $labels.pool }} for half an hour, since it fails its own checks.
          runbook: docs/runbook.md#lanewaytargetred

      - alert: LanewayChecksFlaky
        expr: sum by (namespace, pool) (increase(laneway_check_warnings_total{namespace=~".*", code="check.flaky"}[1h])) >= 10
        labels: { severity: warning }
        annotations:
          summary: Checks in pool {{ $labels.pool }} keep failing and passing on the same files.
          runbook: docs/runbook.md#lanewaychecksflaky

      - alert: LanewayProviderUnreachable
        expr: sum by (namespace, pool) (increase(laneway_proxy_requests_total{namespace=~".*", outcome="unreachable"}[15m])) >= 10
        labels: { severity: warning }
        annotations:
          summary: The key proxy in pool {{ $labels.pool }} cannot reach a provider.
          runbook: docs/runbook.md#lanewayproviderunreachable

      - alert: LanewayLanesUnconfined
        expr: sum by (namespace, pool) (laneway_worker_sandbox{namespace=~".*", kind="none"}) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Agents in pool {{ $labels.pool }} can read their workers' credentials.
          runbook: docs/runbook.md#lanewaylanesunconfined

      - alert: LanewayWatchFailing
        expr: max by (namespace, pool) (laneway_watches{namespace=~".*", state="failing"}) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: A watch in pool {{ $labels.pool }} has not been able to read the forge for half an hour.
          runbook: docs/runbook.md#lanewaywatchfailing
