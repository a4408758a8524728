{{- /* Each station asks for its demand over its slots in one pod, and the largest answer wins. */}}
{{- range $worker := include "laneway.workers" . | fromJsonArray }}
{{- $it := dict "root" $ "component" .component "pool" .pool }}
{{- $scaling := .values.autoscaling }}
{{- if and (ne $scaling.mode "none") (gt (int $scaling.minReplicas) (int $scaling.maxReplicas)) }}
{{- fail (printf "In pool %s, autoscaling.minReplicas is above maxReplicas." .pool) }}
{{- end }}
{{- $behavior := dict
  "scaleUp" (dict "stabilizationWindowSeconds" 0 "policies" (list (dict "type" "Pods" "value" $scaling.maxReplicas "periodSeconds" 15)))
  "scaleDown" (dict "stabilizationWindowSeconds" $scaling.scaleDownAfterSeconds) }}
{{- if eq $scaling.mode "hpa" }}
{{- if lt (int $scaling.minReplicas) 1 }}
{{- fail (printf "In pool %s, autoscaling.minReplicas is 0, which an HPA cannot do. Set it to 1, or set the mode to keda." .pool) }}
{{- end }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "laneway.metadata" $it | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "laneway.objectName" $it }} }
  minReplicas: {{ int $scaling.minReplicas }}
  maxReplicas: {{ int $scaling.maxReplicas }}
  behavior: {{ toJson $behavior }}
  metrics:
    {{- range $station, $slots := .stations }}
    - type: External
      external:
        metric:
          name: laneway_lane_demand
          selector:
            matchLabels: { pool: {{ $worker.pool | quote }}, station: {{ $station }} }
        target: { type: AverageValue, averageValue: {{ int $slots | quote }} }
    {{- end }}
{{- else if eq $scaling.mode "keda" }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "laneway.metadata" $it | nindent 2 }}
spec:
  scaleTargetRef: { name: {{ include "laneway.objectName" $it }} }
  minReplicaCount: {{ int $scaling.minReplicas }}
  maxReplicaCount: {{ int $scaling.maxReplicas }}
  pollingInterval: 10
  cooldownPeriod: {{ int $scaling.scaleDownAfterSeconds }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior: {{ toJson $behavior }}
  triggers:
    {{- range $station, $slots := .stations }}
    - type: prometheus
      name: {{ $station }}
      metricType: AverageValue
      metadata:
        serverAddress: {{ required "autoscaling.mode keda needs monitoring.prometheusUrl." $.Values.monitoring.prometheusUrl | quote }}
        query: {{ printf "max(laneway_lane_demand{namespace=%q, pool=%q, station=%q})" $.Release.Namespace $worker.pool $station | quote }}
        threshold: {{ int $slots | quote }}
        # In an outage the gauge is absent, which must not be read as no demand.
        ignoreNullValues: "false"
    {{- end }}
{{- end }}
{{- end }}
