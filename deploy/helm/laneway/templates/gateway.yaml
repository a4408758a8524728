{{- $values := .Values.gateway }}
{{- $needs := include "laneway.needs" . | fromJson }}
{{- $it := dict "root" . "component" "gateway" "values" $values "port" 7470 "needs" $needs }}
{{- include "laneway.needPostgres" $it }}
{{- $_ := set $needs.secrets "LANEWAY_ADMIN_TOKEN" (list .Values.existingSecret "admin-token") }}
{{- $_ = set $needs.env "LANEWAY_REPOS" (join "," $values.repos) }}
{{- if eq (toString $values.webhookFormat) "slack" }}
{{- if $values.webhookUrl }}
{{- fail "Whoever has a Slack webhook's URL can post to it. Leave gateway.webhookUrl empty, and put the URL in the Secret's webhook-url." }}
{{- end }}
{{- $_ = set $needs.env "LANEWAY_WEBHOOK_FORMAT" "slack" }}
{{- $_ = set $needs.secrets "LANEWAY_WEBHOOK_URL" (list .Values.existingSecret "webhook-url") }}
{{- else if $values.webhookUrl }}
{{- $_ = set $needs.env "LANEWAY_WEBHOOK_URL" $values.webhookUrl }}
{{- $_ = set $needs.secrets "LANEWAY_WEBHOOK_SECRET" (list .Values.existingSecret "webhook-secret") }}
{{- end }}
{{- if $values.webhookQuestions }}
{{- $_ = set $needs.env "LANEWAY_WEBHOOK_QUESTIONS" "on" }}
{{- end }}
{{- if $values.forgeWebhook }}
{{- $_ = set $needs.secrets "LANEWAY_FORGE_WEBHOOK_SECRET" (list .Values.existingSecret "forge-webhook-secret") }}
{{- end }}
{{- if eq (toString $values.approvers) "others" }}
{{- $_ = set $needs.env "LANEWAY_APPROVERS" "others" }}
{{- end }}
{{- with $values.oidc }}
{{- if and .issuer .clientId .roles }}
{{- $_ = merge $needs.env (dict "LANEWAY_OIDC_ISSUER" .issuer "LANEWAY_OIDC_CLIENT_ID" .clientId "LANEWAY_OIDC_ROLES" .roles) }}
{{- $_ = set $needs.secrets "LANEWAY_OIDC_CLIENT_SECRET" (list $.Values.existingSecret "oidc-client-secret") }}
{{- else if or .issuer .clientId .roles }}
{{- fail "gateway.oidc needs all of issuer, clientId and roles." }}
{{- end }}
{{- end }}
{{- include "laneway.service" $it }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "laneway.metadata" $it | nindent 2 }}
spec:
  type: {{ $values.service.type }}
  ports:
    - { name: http, port: {{ $values.service.port }}, targetPort: http }
  selector:
    {{- include "laneway.selector" $it | nindent 4 }}
{{- with $values.ingress }}
{{- if .host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "laneway.metadata" $it | nindent 2 }}
  {{- with .annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - { hosts: [{{ .host | quote }}], secretName: {{ .tlsSecret | quote }} }
  {{- end }}
  rules:
    - host: {{ .host | quote }}
      http:
        paths:
          {{- /* An Ingress cannot leave a path out, so all the others are listed. */}}
          {{- $allButMetrics := dict "/" "Exact" "/console" "Prefix" "/v1" "Prefix" "/forge/webhook" "Exact" "/openapi.json" "Exact" "/healthz" "Exact" "/readyz" "Exact" }}
          {{- range $path, $type := ternary $allButMetrics (dict "/" "Prefix") (.hideMetrics | default false) }}
          - path: {{ $path }}
            pathType: {{ $type }}
            backend:
              service:
                name: {{ include "laneway.objectName" $it }}
                port: { name: http }
          {{- end }}
{{- end }}
{{- end }}
