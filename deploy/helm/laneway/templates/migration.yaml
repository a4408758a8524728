{{- /*
Not a hook: one before the install would find no bundled Postgres, and one after it would wait for pods that wait for it.
New gateways and schedulers are not ready until it has finished, and the old ones serve meanwhile.
*/}}
{{- $needs := include "laneway.needs" . | fromJson }}
{{- $it := dict "root" . "component" "migrate" "values" .Values.scheduler "needs" $needs }}
{{- include "laneway.needPostgres" $it }}

{{- define "laneway.migrationPod" -}}
metadata:
  labels:
    {{- include "laneway.selector" . | nindent 4 }}
spec:
  {{- include "laneway.podSecurity" (dict "user" 10001) | nindent 2 }}
  {{- include "laneway.placement" . | indent 2 }}
  restartPolicy: OnFailure
  containers:
    - name: migrate
      {{- include "laneway.image" (dict "root" .root) | nindent 6 }}
      args: [migrate, --wait, 5m]
      {{- include "laneway.containerSecurity" . | nindent 6 }}
      {{- include "laneway.envAndMounts" .needs | nindent 6 }}
      resources: {{ toJson .values.resources }}
  {{- if .needs.files }}
  volumes:
    {{- include "laneway.volumes" .needs | indent 4 }}
  {{- end }}
{{- end }}

{{- /* A Job cannot be changed, so each revision has its own. Tools that only render are always at revision 1. */}}
{{- $pod := include "laneway.migrationPod" $it }}
{{- $suffix := printf "%d%s" .Release.Revision $pod | sha256sum | trunc 8 }}
{{- $_ := set $it "name" (printf "%s-%s" (include "laneway.objectName" $it) $suffix) }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "laneway.metadata" $it | nindent 2 }}
spec:
  backoffLimit: 10
  template:
    {{- $pod | nindent 4 }}
