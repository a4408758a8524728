# For `promtool test rules`. Samples are a minute apart, and a case without exp_alerts expects silence.
rule_files: [../../deploy/helm/laneway/alerts.yaml]

tests:
  - name: one scheduler is enough, and a demand of 0 is not an absent one
    interval: 1m
    input_series:
      - series: laneway_lane_demand{pool="web", instance="a"}
        values: 0x5 stale
      - series: laneway_lane_demand{pool="web", instance="b"}
        values: 0x19 stale
    alert_rule_test:
      - { alertname: LanewayDemandMissing, eval_time: 19m }
      - { alertname: LanewayDemandMissing, eval_time: 24m }
      - alertname: LanewayDemandMissing
        eval_time: 26m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No scheduler is reading Postgres, so no lane starts and the autoscalers are blind.
              runbook: docs/runbook.md#lanewaydemandmissing

  - name: one gateway is enough
    interval: 1m
    input_series:
      - series: up{app_kubernetes_io_component="gateway", instance="a"}
        values: 0x30
      - series: up{app_kubernetes_io_component="gateway", instance="b"}
        values: 1x9 0x20
      - series: up{app_kubernetes_io_component="scheduler"}
        values: 1x30
    alert_rule_test:
      - { alertname: LanewayGatewayDown, eval_time: 9m }
      - { alertname: LanewayGatewayDown, eval_time: 14m }
      - alertname: LanewayGatewayDown
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No gateway answers, so nobody can submit or steer a run.
              runbook: docs/runbook.md#lanewaygatewaydown

  - name: refused input and failed probes are not errors of the API
    interval: 1m
    input_series:
      - series: laneway_http_request_duration_seconds_count{route="/v1/runs", status="200"}
        values: 0+60x50
      - series: laneway_http_request_duration_seconds_count{route="/v1/runs", status="422"}
        values: 0+20x50
      - series: laneway_http_request_duration_seconds_count{route="/v1/runs", status="503"}
        values: 0x20 20+20x30
      - series: laneway_http_request_duration_seconds_count{route="/readyz", status="503"}
        values: 0+60x50
    alert_rule_test:
      - { alertname: LanewayHttpErrors, eval_time: 20m }
      - alertname: LanewayHttpErrors
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: The gateway fails 20% of its requests.
              runbook: docs/runbook.md#lanewayhttperrors

  - name: two schedulers do not double a wait
    interval: 1m
    input_series:
      - series: laneway_longest_lane_wait_seconds{pool="web", kind="build", instance="a"}
        values: 0+60x30
      - series: laneway_longest_lane_wait_seconds{pool="web", kind="build", instance="b"}
        values: 0+60x30
    alert_rule_test:
      - { alertname: LanewayLanesWaitForWorkers, eval_time: 20m }
      - alertname: LanewayLanesWaitForWorkers
        eval_time: 22m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: A lane in pool web has waited over 15 minutes for a worker.
              runbook: docs/runbook.md#lanewaylaneswaitforworkers

  - name: a short shortage passes
    interval: 1m
    input_series:
      - series: laneway_worker_slots{pool="web", state="busy"}
        values: 2x30
      - series: laneway_worker_slots{pool="web", state="blocked"}
        values: 1x4 0x9 1x15
    alert_rule_test:
      - { alertname: LanewayWorkersShort, eval_time: 12m }
      - { alertname: LanewayWorkersShort, eval_time: 24m }
      - alertname: LanewayWorkersShort
        eval_time: 26m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: Workers in pool web take no lanes, for lack of memory or disk.
              runbook: docs/runbook.md#lanewayworkersshort

  - name: expiries add up across schedulers, and drains are none
    interval: 1m
    input_series:
      - series: laneway_lanes_ended_total{pool="web", code="lease.expired", instance="a"}
        values: 0x30 2x20
      - series: laneway_lanes_ended_total{pool="web", code="lease.expired", instance="b"}
        values: 0x40 1x10
      - series: laneway_lanes_ended_total{pool="web", code="lane.stopped"}
        values: 0+1x50
    alert_rule_test:
      - { alertname: LanewayLeasesExpiring, eval_time: 39m }
      - alertname: LanewayLeasesExpiring
        eval_time: 45m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: Workers in pool web are dying or being cut off in the middle of lanes.
              runbook: docs/runbook.md#lanewayleasesexpiring

  - name: failed fetches and refused pushes add up
    interval: 1m
    input_series:
      - series: laneway_lanes_ended_total{pool="web", code="git.failed"}
        values: 0x15 3x20
      - series: laneway_lanes_ended_total{pool="web", code="target.refused"}
        values: 0x20 3x10
      - series: laneway_lanes_ended_total{pool="web", code="check.failed"}
        values: 0+1x30
    alert_rule_test:
      - { alertname: LanewayGitFailing, eval_time: 19m }
      - alertname: LanewayGitFailing
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: Workers in pool web cannot fetch or push.
              runbook: docs/runbook.md#lanewaygitfailing

  - name: a breaker is open until its run is resumed
    interval: 1m
    input_series:
      - series: laneway_runs_parked{pool="web", code="breaker.open"}
        values: 0x5 1x5 0x5
      - series: laneway_runs_parked{pool="web", code="tasks.parked"}
        values: 1x20
    alert_rule_test:
      - { alertname: LanewayBreakerOpen, eval_time: 5m }
      - { alertname: LanewayBreakerOpen, eval_time: 15m }
      - alertname: LanewayBreakerOpen
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: The breaker has parked a run in pool web.
              runbook: docs/runbook.md#lanewaybreakeropen

  - name: a run's own budget is not the operator's business
    interval: 1m
    input_series:
      - series: laneway_runs_parked{pool="web", code="agent.auth"}
        values: _x5 1x5
      - series: laneway_runs_parked{pool="web", code="budget.exhausted"}
        values: 1x10
    alert_rule_test:
      - { alertname: LanewayPoolMisconfigured, eval_time: 4m }
      - alertname: LanewayPoolMisconfigured
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web, code: agent.auth }
            exp_annotations:
              summary: A run in pool web is parked with agent.auth.
              runbook: docs/runbook.md#lanewaypoolmisconfigured

  - name: a pool that cannot confine a plan's lanes is the operator's business
    interval: 1m
    input_series:
      - series: laneway_runs_parked{pool="web", code="sandbox.unavailable"}
        values: 1x5
    alert_rule_test:
      - alertname: LanewayPoolMisconfigured
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web, code: sandbox.unavailable }
            exp_annotations:
              summary: A run in pool web is parked with sandbox.unavailable.
              runbook: docs/runbook.md#lanewaypoolmisconfigured

  - name: a short gap between two holds does not end the trouble
    interval: 1m
    input_series:
      - series: laneway_agent_hold_seconds{pool="web"}
        values: 60x14 0x1 60x20
      - series: laneway_agent_hold_seconds{pool="data"}
        values: 60x9 0x30
    alert_rule_test:
      - { alertname: LanewayAgentHeld, eval_time: 25m }
      - alertname: LanewayAgentHeld
        eval_time: 32m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: A provider's limit has held an agent in pool web for half an hour.
              runbook: docs/runbook.md#lanewayagentheld

  - name: the cost of all pools counts together
    interval: 1m
    input_series:
      - series: laneway_agent_cost_usd_total{pool="web"}
        values: 0+1x130
      - series: laneway_agent_cost_usd_total{pool="data"}
        values: 0x60 1+1x70
    alert_rule_test:
      - { alertname: LanewaySpendingFast, eval_time: 70m }
      - alertname: LanewaySpendingFast
        eval_time: 130m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Agents have cost 120 US dollars in the last hour.
              runbook: docs/runbook.md#lanewayspendingfast

  - name: a target that is soon mended is no trouble
    interval: 1m
    input_series:
      - series: laneway_lanes_ended_total{pool="web", code="target.red"}
        values: 0+1x40
      - series: laneway_lanes_ended_total{pool="data", code="target.red"}
        values: 0+1x5 5x35
    alert_rule_test:
      - { alertname: LanewayTargetRed, eval_time: 20m }
      - alertname: LanewayTargetRed
        eval_time: 35m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: Nothing has landed on a target in pool web for half an hour, since it fails its own checks.
              runbook: docs/runbook.md#lanewaytargetred

  - name: a flake now and then is no trouble
    interval: 1m
    input_series:
      - series: laneway_check_warnings_total{pool="web", code="check.flaky"}
        values: 0x10 1+1x30
      - series: laneway_check_warnings_total{pool="data", code="check.flaky"}
        values: 0x10 3x30
      - series: laneway_check_warnings_total{pool="data", code="check.weakened"}
        values: 0+1x40
    alert_rule_test:
      - { alertname: LanewayChecksFlaky, eval_time: 15m }
      - alertname: LanewayChecksFlaky
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: Checks in pool web keep failing and passing on the same files.
              runbook: docs/runbook.md#lanewaychecksflaky

  - name: requests that the proxy refuses are no outage
    interval: 1m
    input_series:
      - series: laneway_proxy_requests_total{pool="web", outcome="unreachable"}
        values: 0x10 2+2x20
      - series: laneway_proxy_requests_total{pool="data", outcome="stopped"}
        values: 0+5x30
    alert_rule_test:
      - { alertname: LanewayProviderUnreachable, eval_time: 12m }
      - alertname: LanewayProviderUnreachable
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: The key proxy in pool web cannot reach a provider.
              runbook: docs/runbook.md#lanewayproviderunreachable

  - name: one worker without a sandbox is enough
    interval: 1m
    input_series:
      - series: laneway_worker_sandbox{pool="web", pod="a", kind="none"}
        values: 1x20
      - series: laneway_worker_sandbox{pool="web", pod="b", kind="none"}
        values: 0x20
      - series: laneway_worker_sandbox{pool="data", pod="c", kind="landlock"}
        values: 1x20
    alert_rule_test:
      - { alertname: LanewayLanesUnconfined, eval_time: 5m }
      - alertname: LanewayLanesUnconfined
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: Agents in pool web can read their workers' credentials.
              runbook: docs/runbook.md#lanewaylanesunconfined

  - name: a watch that recovers is no trouble
    interval: 1m
    input_series:
      - series: laneway_watches{pool="web", type="issues", state="failing"}
        values: 1x40
      - series: laneway_watches{pool="data", type="issues", state="failing"}
        values: 1x10 0x30
    alert_rule_test:
      - { alertname: LanewayWatchFailing, eval_time: 20m }
      - alertname: LanewayWatchFailing
        eval_time: 35m
        exp_alerts:
          - exp_labels: { severity: warning, pool: web }
            exp_annotations:
              summary: A watch in pool web has not been able to read the forge for half an hour.
              runbook: docs/runbook.md#lanewaywatchfailing
