{{- $needs := include "laneway.needs" . | fromJson }}
{{- $it := dict "root" . "component" "scheduler" "values" .Values.scheduler "port" 7471 "needs" $needs }}
{{- include "laneway.needPostgres" $it }}
{{- $pools := list }}
{{- range include "laneway.workers" . | fromJsonArray }}
{{- $pools = append $pools .pool }}
{{- end }}
{{- $_ := set $needs.env "LANEWAY_POOLS" (uniq $pools | join ",") }}
{{- include "laneway.service" $it }}
