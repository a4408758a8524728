{{- define "laneway.name" -}}
{{- ternary .Release.Name (printf "%s-laneway" .Release.Name) (contains "laneway" .Release.Name) | trunc 40 | trimSuffix "-" -}}
{{- end }}

{{/* Takes root, and optionally component and pool. */}}
{{- define "laneway.selector" -}}
app.kubernetes.io/name: laneway
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
{{- with .component }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- with .pool }}
laneway-pool: {{ . | quote }}
{{- end }}
{{- end }}

{{/* A component of one pool is named for both. So is its NATS user. */}}
{{- define "laneway.role" -}}
{{- list .component .pool | compact | join "-" -}}
{{- end }}

{{- define "laneway.objectName" -}}
{{- list (include "laneway.name" .root) (include "laneway.role" .) | compact | join "-" -}}
{{- end }}

{{/* The same arguments, and optionally a name and further labels. */}}
{{- define "laneway.metadata" -}}
name: {{ .name | default (include "laneway.objectName" .) }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "laneway.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
  {{- with .labels }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* Takes root and what to lay over its image. A tag that starts with sha256: is a digest. */}}
{{- define "laneway.image" -}}
{{- $image := mergeOverwrite (deepCopy .root.Values.image) (.image | default dict) -}}
{{- $tag := $image.tag | default .root.Chart.AppVersion -}}
image: {{ printf "%s%s%s" $image.repository (ternary "@" ":" (hasPrefix "sha256:" $tag)) $tag | quote }}
imagePullPolicy: {{ $image.pullPolicy }}
{{- end }}

{{/*
The lane-workers and the reviewers of each pool, as a JSON list, each with its values and with the slots of its stations.
*/}}
{{- define "laneway.workers" -}}
{{- $workers := list }}
{{- range $pool, $given := .Values.pools }}
{{- if kindIs "map" $given }}
{{- range $key, $component := dict "laneWorker" "lane-worker" "reviewer" "reviewer" }}
{{- $shared := omit $given "laneWorker" "reviewer" }}
{{- $values := mergeOverwrite (deepCopy $.Values.workers) (deepCopy $shared) (deepCopy (get $given $key | default dict)) }}
{{- $stations := dict "build" $values.slots }}
{{- if eq $component "reviewer" }}
{{- $stations = dict "review" $values.slots "land" (div (add1 $values.slots) 2) }}
{{- end }}
{{- $workers = append $workers (dict "pool" $pool "component" $component "values" $values "stations" $stations) }}
{{- end }}
{{- end }}
{{- end }}
{{- if not $workers }}
{{- fail "There is no pool, so nothing could run. Add one, such as pools: {default: {}}" }}
{{- end }}
{{- toJson $workers }}
{{- end }}
