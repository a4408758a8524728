{{- with .Values.monitoring }}
{{- if .podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "laneway.metadata" (dict "root" $ "labels" .labels) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "laneway.selector" (dict "root" $) | nindent 6 }}
  podTargetLabels: [app.kubernetes.io/component]
  podMetricsEndpoints:
    - { port: http, path: /metrics, interval: 15s }
{{- end }}

{{- if .alerts }}
{{- $ownNamespace := printf "namespace=%q" $.Release.Namespace }}
{{- $rules := $.Files.Get "alerts.yaml" | replace "namespace=~\".*\"" $ownNamespace }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "laneway.metadata" (dict "root" $ "labels" .labels) | nindent 2 }}
spec:
  {{- $rules | replace "[1h])) > 100" (printf "[1h])) > %v" .costAlertUsdPerHour) | nindent 2 }}
{{- end }}

{{- if .dashboards }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "laneway.metadata" (dict "root" $ "component" "dashboards" "labels" .dashboardLabels) | nindent 2 }}
data:
  {{- ($.Files.Glob "dashboards/*.json").AsConfig | nindent 2 }}
{{- end }}
{{- end }}
