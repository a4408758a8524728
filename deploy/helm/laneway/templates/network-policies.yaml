{{- /* Takes root, component, pool, port, from, and for a pod whose way out is limited, egress. */}}
{{- define "laneway.networkPolicy" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "laneway.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "laneway.selector" . | nindent 6 }}
  policyTypes: [Ingress{{ if .egress }}, Egress{{ end }}]
  ingress:
    - ports: [{ port: {{ .port }} }]
      {{- with .from }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
  {{- with .egress }}
  egress:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}

{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- $pods := dict }}
{{- range list "gateway" "scheduler" "migrate" "lane-worker" "reviewer" "nats" }}
{{- $labels := include "laneway.selector" (dict "root" $ "component" .) | fromYaml }}
{{- $_ := set $pods . (dict "podSelector" (dict "matchLabels" $labels)) }}
{{- end }}

{{- include "laneway.networkPolicy" (dict "root" $ "component" "gateway" "port" "http" "from" .gatewayFrom) }}
{{- include "laneway.networkPolicy" (dict "root" $ "component" "scheduler" "port" "http" "from" .metricsFrom) }}

{{- $dns := dict "ports" (list (dict "port" 53 "protocol" "UDP") (dict "port" 53 "protocol" "TCP")) }}
{{- $ports := list }}
{{- range splitList "," (include "laneway.natsUrl" $) }}
{{- $ports = append $ports (dict "port" (regexFind ":[0-9]+$" (trim .) | trimPrefix ":" | default "4222" | atoi)) }}
{{- end }}
{{- $nats := dict "ports" (uniq $ports) }}
{{- if $.Values.nats.bundled }}
{{- $_ := set $nats "to" (list $pods.nats) }}
{{- end }}
{{- range include "laneway.workers" $ | fromJsonArray }}
{{- include "laneway.networkPolicy" (dict "root" $ "component" .component "pool" .pool "port" "http"
  "from" $.Values.networkPolicy.metricsFrom "egress" (concat (list $dns $nats) .values.egress)) }}
{{- end }}

{{- if $.Values.nats.bundled }}
{{- $clients := list $pods.gateway $pods.scheduler (get $pods "lane-worker") $pods.reviewer }}
{{- include "laneway.networkPolicy" (dict "root" $ "component" "nats" "port" "nats" "from" $clients) }}
{{- end }}
{{- if $.Values.postgres.bundled }}
{{- $clients := list $pods.gateway $pods.scheduler $pods.migrate }}
{{- include "laneway.networkPolicy" (dict "root" $ "component" "postgres" "port" "postgres" "from" $clients) }}
{{- end }}
{{- end }}
{{- end }}
