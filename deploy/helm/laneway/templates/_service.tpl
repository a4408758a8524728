{{/* One `laneway serve`, and its disruption budget. Takes root, component, pool, values, port and needs. */}}
{{- define "laneway.service" -}}
{{- include "laneway.needNats" . }}
{{- $grace := int .values.graceSeconds }}
{{- /* A gateway goes on serving until its Service has heard that it is leaving. */}}
{{- $linger := ternary 5 0 (eq .component "gateway") }}
{{- $_ := mergeOverwrite .needs.env
  (dict "LANEWAY_HOST" "0.0.0.0" "LANEWAY_PORT" .port "LANEWAY_GRACE" (printf "%ds" $grace)) .values.env }}
{{- $_ = set .needs.scratch "tmp" (list "/tmp" "1Gi") }}
{{- $account := dig "serviceAccount" "name" "" .values }}
{{- if dig "serviceAccount" "create" false .values }}
{{- if $account }}
{{- fail (printf "In pool %s, serviceAccount.name is for an account of your own. Leave out that, or create." .pool) }}
{{- end }}
{{- $account = include "laneway.objectName" . }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "laneway.metadata" . | nindent 2 }}
  annotations: {{ toJson (.values.serviceAccount.annotations | default dict) }}
# A cloud's webhook adds a token of its own. No pod needs one for the Kubernetes API.
automountServiceAccountToken: false
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "laneway.metadata" . | nindent 2 }}
spec:
  {{- /* An upgrade must not set what the autoscaler owns. */}}
  {{- if eq (dig "autoscaling" "mode" "none" .values) "none" }}
  replicas: {{ int .values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels:
      {{- include "laneway.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "laneway.selector" . | nindent 8 }}
        {{- with .values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- $annotations := deepCopy .values.podAnnotations }}
      {{- if not .root.Values.monitoring.podMonitor }}
      {{- $_ = merge $annotations (dict "prometheus.io/scrape" "true" "prometheus.io/port" (toString .port)) }}
      {{- end }}
      {{- with $annotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      {{- include "laneway.podSecurity" (dict "user" 10001 "seccompProfile" .values.seccompProfile) | nindent 6 }}
      {{- with $account }}
      serviceAccountName: {{ . | quote }}
      {{- end }}
      {{- include "laneway.placement" . | indent 6 }}
      terminationGracePeriodSeconds: {{ add $linger $grace 5 }}
      {{- if not .pool }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "laneway.selector" . | nindent 14 }}
      {{- end }}
      containers:
        - name: {{ .component }}
          {{- include "laneway.image" (dict "root" .root "image" .values.image) | nindent 10 }}
          args: [serve, {{ .component }}]
          {{- include "laneway.containerSecurity" . | nindent 10 }}
          {{- include "laneway.envAndMounts" .needs | nindent 10 }}
          ports:
            - { name: http, containerPort: {{ .port }} }
          resources: {{ toJson .values.resources }}
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 4
          # Patient, since a pod's own agents and checks can keep it from the processor.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          {{- if $linger }}
          lifecycle:
            preStop:
              exec: { command: [sleep, {{ $linger | quote }}] }
          {{- end }}
      volumes:
        {{- include "laneway.volumes" .needs | indent 8 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "laneway.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 25%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "laneway.selector" . | nindent 6 }}
{{- end }}
