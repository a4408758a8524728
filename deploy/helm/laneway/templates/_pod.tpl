{{/* What Pod Security's `restricted` asks of a pod. Takes the user's id, and optionally a seccomp profile of the node's. */}}
{{- define "laneway.podSecurity" -}}
automountServiceAccountToken: false
# Kubernetes would make variables of the Services' names, which start with LANEWAY_ as the settings do.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ .user }}
  runAsGroup: {{ .user }}
  fsGroup: {{ .user }}
  fsGroupChangePolicy: OnRootMismatch
  {{- with .seccompProfile }}
  seccompProfile: { type: Localhost, localhostProfile: {{ . | quote }} }
  {{- else }}
  seccompProfile: { type: RuntimeDefault }
  {{- end }}
{{- end }}

{{- define "laneway.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end }}

{{/*
A container's "needs" are a dict that the templates below add to:
  env      variable -> value
  secrets  variable -> [Secret, key]
  files    folder under /run/secrets/laneway, which the sandbox hides -> Secret
  scratch  volume -> [path, size]
  claims   volume -> [path, PersistentVolumeClaim, folder in it]
*/}}
{{- define "laneway.needs" -}}
{{- toJson (dict "env" dict "secrets" dict "files" dict "scratch" dict "claims" dict) }}
{{- end }}

{{/* Takes root and needs. */}}
{{- define "laneway.needPostgres" -}}
{{- $postgres := .root.Values.postgres }}
{{- if $postgres.bundled }}
{{- if $postgres.tls.enabled }}
{{- fail "postgres.tls is for an external server. Set postgres.bundled to false, and put its URL in the Secret's database-url." }}
{{- end }}
{{- $_ := set .needs.secrets "PGPASSWORD" (list .root.Values.existingSecret "postgres-password") }}
{{- $_ = set .needs.env "LANEWAY_DATABASE_URL" (printf "postgres://laneway@%s-postgres:5432/laneway" (include "laneway.name" .root)) }}
{{- else }}
{{- $_ := set .needs.secrets "LANEWAY_DATABASE_URL" (list .root.Values.existingSecret "database-url") }}
{{- end }}
{{- if $postgres.tls.enabled }}
{{- $_ := set .needs.env "PGSSLMODE" "verify-full" }}
{{- with $postgres.tls.existingSecret }}
{{- $_ = set $.needs.files "postgres" . }}
{{- $_ = set $.needs.env "NODE_EXTRA_CA_CERTS" "/run/secrets/laneway/postgres/ca.crt" }}
{{- end }}
{{- end }}
{{- end }}

{{/* Takes root, needs, component and pool. */}}
{{- define "laneway.needNats" -}}
{{- $nats := .root.Values.nats }}
{{- $user := include "laneway.role" . }}
{{- $_ := set .needs.env "LANEWAY_NATS_URL" (include "laneway.natsUrl" .root) }}
{{- $_ = set .needs.env "LANEWAY_NATS_USER" $user }}
{{- $_ = set .needs.secrets "LANEWAY_NATS_PASSWORD" (list .root.Values.existingSecret (printf "nats-%s" $user)) }}
{{- if and $nats.tls.enabled (or $nats.tls.existingSecret $nats.tls.mutual) }}
{{- $_ = set .needs.files "nats" (required "nats.tls.mutual needs nats.tls.existingSecret, with the clients' certificate." $nats.tls.existingSecret) }}
{{- $_ = set .needs.env "LANEWAY_NATS_CA_FILE" "/run/secrets/laneway/nats/ca.crt" }}
{{- if $nats.tls.mutual }}
{{- $_ = set .needs.env "LANEWAY_NATS_CERT_FILE" "/run/secrets/laneway/nats/tls.crt" }}
{{- $_ = set .needs.env "LANEWAY_NATS_KEY_FILE" "/run/secrets/laneway/nats/tls.key" }}
{{- end }}
{{- end }}
{{- end }}

{{/* Takes needs. These are keys of the container. */}}
{{- define "laneway.envAndMounts" -}}
env:
  {{- range $name, $source := .secrets }}
  - name: {{ $name | quote }}
    valueFrom:
      secretKeyRef: { name: {{ first $source | quote }}, key: {{ last $source | quote }} }
  {{- end }}
  {{- range $name, $value := .env }}
  {{- if hasKey $.secrets $name }}
  {{- fail (printf "%s comes from a Secret, so env cannot set it too. Take it out of one of them." $name) }}
  {{- end }}
  - name: {{ $name | quote }}
    {{- /* toString would write a large number with an exponent. */}}
    value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
  {{- end }}
{{- if or .scratch .files }}
volumeMounts:
  {{- range $name, $scratch := .scratch }}
  - { name: {{ $name }}, mountPath: {{ first $scratch }} }
  {{- end }}
  {{- range $name, $claim := .claims }}
  - { name: {{ $name }}, mountPath: {{ first $claim }}, subPath: {{ last $claim | quote }} }
  {{- end }}
  {{- range $name, $_ := .files }}
  - { name: {{ $name }}, mountPath: /run/secrets/laneway/{{ $name }}, readOnly: true }
  {{- end }}
{{- end }}
{{- end }}

{{/* Takes needs. This is a list's items. */}}
{{- define "laneway.volumes" -}}
{{- range $name, $scratch := .scratch }}
- name: {{ $name }}
  emptyDir: { sizeLimit: {{ last $scratch | quote }} }
{{- end }}
{{- range $name, $claim := .claims }}
- name: {{ $name }}
  persistentVolumeClaim: { claimName: {{ index $claim 1 | quote }} }
{{- end }}
{{- range $name, $secret := .files }}
- name: {{ $name }}
  secret: { secretName: {{ $secret | quote }}, defaultMode: 288 } # 0440
{{- end }}
{{- end }}

{{/* Takes root and values. */}}
{{- define "laneway.placement" -}}
{{- $placement := dict "imagePullSecrets" .root.Values.imagePullSecrets }}
{{- range $key, $value := merge $placement (pick .values "nodeSelector" "tolerations" "runtimeClassName") }}
{{- if $value }}
{{ $key }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end }}
