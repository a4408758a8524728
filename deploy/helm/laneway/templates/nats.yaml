{{- $nats := .Values.nats }}
{{- $needs := include "laneway.needs" . | fromJson }}
{{- $it := dict "root" . "component" "nats" "values" dict }}
# An external server includes users.conf too.
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "laneway.metadata" $it | nindent 2 }}
data:
  users.conf: |
    {{- include "laneway.natsUsers" . | nindent 4 }}
{{- if $nats.bundled }}
  server.conf: |
    {{- include "laneway.natsServer" . | nindent 4 }}
{{- range $user, $variable := include "laneway.natsVariables" . | fromJson }}
{{- /* The server parses a variable as configuration, so without quotes it reads 12g4 as a number. */}}
{{- $_ := set $needs.secrets (printf "RAW_%s" $variable) (list $.Values.existingSecret (printf "nats-%s" $user)) }}
{{- $_ = set $needs.env $variable (printf "'$(RAW_%s)'" $variable) }}
{{- end }}
{{- $_ := set $needs.scratch "tmp" (list "/tmp" "16Mi") }}
{{- if $nats.tls.enabled }}
{{- $_ = set $needs.files "tls" (required "nats.tls.enabled needs nats.tls.serverSecret for the bundled server." $nats.tls.serverSecret) }}
{{- end }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "laneway.metadata" $it | nindent 2 }}
spec:
  ports:
    - { name: nats, port: 4222, targetPort: nats }
  selector:
    {{- include "laneway.selector" $it | nindent 4 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "laneway.metadata" $it | nindent 2 }}
spec:
  replicas: 1
  # Two servers that know nothing of each other would split the services between them.
  strategy: { type: Recreate }
  selector:
    matchLabels:
      {{- include "laneway.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "laneway.selector" $it | nindent 8 }}
      annotations:
        checksum/config: {{ print (include "laneway.natsServer" .) (include "laneway.natsUsers" .) | sha256sum | quote }}
    spec:
      {{- include "laneway.podSecurity" (dict "user" 10001) | nindent 6 }}
      {{- include "laneway.placement" $it | indent 6 }}
      containers:
        - name: nats
          image: {{ $nats.image | quote }}
          args: [--config, /etc/laneway-nats/server.conf]
          {{- include "laneway.containerSecurity" $it | nindent 10 }}
          {{- include "laneway.envAndMounts" $needs | nindent 10 }}
            - { name: config, mountPath: /etc/laneway-nats, readOnly: true }
          ports:
            - { name: nats, containerPort: 4222 }
            - { name: monitor, containerPort: 8222 }
          resources: {{ toJson $nats.resources }}
          readinessProbe:
            httpGet: { path: /healthz, port: monitor }
            periodSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: monitor }
            timeoutSeconds: 5
      volumes:
        {{- include "laneway.volumes" $needs | indent 8 }}
        - name: config
          configMap: { name: {{ include "laneway.objectName" $it }} }
{{- end }}
