{{- define "laneway.natsUrl" -}}
{{- $url := printf "nats://%s-nats:4222" (include "laneway.name" .) }}
{{- if not .Values.nats.bundled }}
{{- $url = required "nats.bundled is false, so nats.url must name your server, such as nats://nats.example.com:4222" .Values.nats.url }}
{{- end }}
{{- ternary (replace "nats://" "tls://" $url) $url .Values.nats.tls.enabled }}
{{- end }}

{{/* Each user's name, and the variable in which the server finds its password, as a JSON dict. */}}
{{- define "laneway.natsVariables" -}}
{{- $users := list "gateway" "scheduler" }}
{{- range include "laneway.workers" . | fromJsonArray }}
{{- $users = append $users (include "laneway.role" .) }}
{{- end }}
{{- $variables := dict }}
{{- range $users }}
{{- $_ := set $variables . (printf "NATS_%s" (upper . | replace "-" "_")) }}
{{- end }}
{{- toJson $variables }}
{{- end }}

{{/* The subjects are those of libs/bus/src/subjects.ts. Whatever is not allowed here is denied. */}}
{{- define "laneway.natsUsers" -}}
{{- $variables := include "laneway.natsVariables" . | fromJson -}}
users: [
  {
    user: "gateway"
    password: $NATS_GATEWAY
    permissions: {
      publish: ["laneway.wake"]
      subscribe: ["laneway.feed.>"]
    }
  }
  {
    user: "scheduler"
    password: $NATS_SCHEDULER
    permissions: {
      publish: ["laneway.pool.*.*.startable.*","laneway.pool.*.*.stop","laneway.feed.>","_INBOX.lane-worker.>","_INBOX.reviewer.>"]
      subscribe: ["laneway.pool.*.*.request.*","laneway.wake"]
    }
  }
  {{- range $worker := include "laneway.workers" . | fromJsonArray }}
  {{- $publish := list }}
  {{- $subscribe := list (printf "_INBOX.%s.%s.>" .component .pool) }}
  {{- range $station, $_ := .stations }}
  {{- $post := printf "laneway.pool.%s.%s" $worker.pool $station }}
  {{- $publish = append $publish (printf "%s.request.*" $post) }}
  {{- $subscribe = concat $subscribe (list (printf "%s.startable.*" $post) (printf "%s.stop" $post)) }}
  {{- end }}
  {
    user: {{ include "laneway.role" . | quote }}
    password: ${{ get $variables (include "laneway.role" .) }}
    permissions: {
      publish: {{ toRawJson $publish }}
      subscribe: {{ toRawJson $subscribe }}
    }
  }
  {{- end }}
]
{{- end }}

{{- define "laneway.natsServer" -}}
port: 4222
http_port: 8222
authorization {
  include ./users.conf
}
{{- if .Values.nats.tls.enabled }}
tls {
  cert_file: "/run/secrets/laneway/tls/tls.crt"
  key_file: "/run/secrets/laneway/tls/tls.key"
  {{- if .Values.nats.tls.mutual }}
  ca_file: "/run/secrets/laneway/tls/ca.crt"
  verify: true
  {{- end }}
}
{{- end }}
{{- end }}
