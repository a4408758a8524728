{{- range $worker := include "laneway.workers" . | fromJsonArray }}
{{- $values := .values }}
{{- $needs := include "laneway.needs" $ | fromJson }}
{{- /* Helm reads an unquoted `off` as false. */}}
{{- $sandbox := ternary "off" $values.sandbox (eq (toString $values.sandbox) "false") }}
{{- $_ := merge $needs.env (dict
  "LANEWAY_POOL" .pool "LANEWAY_SLOTS" $values.slots "LANEWAY_SANDBOX" $sandbox "LANEWAY_HOME" "/var/lib/laneway") }}
{{- $_ = merge $needs.scratch (dict "cache" (list "/var/lib/laneway" $values.cacheSize) "home" (list "/home/laneway" "1Gi")) }}

{{- with dig "setupCache" "existingClaim" "" $values }}
{{- /* A pool is the unit of trust, so each has a folder of its own. */}}
{{- $_ = set $needs.claims "setups" (list "/var/cache/laneway" . $worker.pool) }}
{{- $_ = set $needs.env "LANEWAY_SETUP_CACHE_DIR" "/var/cache/laneway" }}
{{- end }}

{{- with $values.git.existingSecret }}
{{- $_ = set $needs.files "git" . }}
{{- if eq $values.git.auth "ssh" }}
{{- $_ = set $needs.env "LANEWAY_GIT_SSH_KEY_FILE" "/run/secrets/laneway/git/ssh-privatekey" }}
{{- $_ = set $needs.env "LANEWAY_GIT_KNOWN_HOSTS_FILE" "/run/secrets/laneway/git/known_hosts" }}
{{- else }}
{{- $_ = set $needs.env "LANEWAY_GIT_TOKEN_FILE" "/run/secrets/laneway/git/token" }}
{{- end }}
{{- end }}

{{- /* `helm upgrade --reuse-values` leaves out the values that an earlier chart did not have. */}}
{{- if eq (toString $values.keyProxy) "false" }}{{ $_ = set $needs.env "LANEWAY_KEY_PROXY" "off" }}{{ end }}
{{- with $values.confine }}
{{- if .enabled }}
{{- $_ = set $needs.env "LANEWAY_CONFINE_HOSTS" (join "," .hosts | default "none") }}
{{- else if .hosts }}
{{- fail (printf "In pool %s, confine.hosts needs confine.enabled." $worker.pool) }}
{{- end }}
{{- end }}

{{- range $key, $setting := dict "providerKeys" "" "agentEnv" "LANEWAY_AGENT_ENV" "secrets" "LANEWAY_SECRETS" }}
{{- $source := get $values $key | default dict }}
{{- if ne (empty $source.existingSecret) (empty $source.keys) }}
{{- fail (printf "In pool %s, %s needs both existingSecret and keys." $worker.pool $key) }}
{{- end }}
{{- range $source.keys }}
{{- $_ = set $needs.secrets . (list $source.existingSecret .) }}
{{- if $setting }}{{ $_ = set $needs.env $setting (join "," $source.keys) }}{{ end }}
{{- end }}
{{- end }}

{{- /* A lane-worker has no use for the forge, unless an app is how it pushes. */}}
{{- $pushesAsApp := and $values.forge.appId (not $values.git.existingSecret) }}
{{- if and $values.forge.existingSecret (or (eq .component "reviewer") $pushesAsApp) }}
{{- $_ = set $needs.files "forge" $values.forge.existingSecret }}
{{- if $values.forge.appId }}
{{- $_ = merge $needs.env (dict "LANEWAY_FORGE_APP_ID" $values.forge.appId "LANEWAY_FORGE_APP_KEY_FILE" "/run/secrets/laneway/forge/app-key") }}
{{- else }}
{{- $_ = set $needs.env "LANEWAY_FORGE_TOKEN_FILE" "/run/secrets/laneway/forge/token" }}
{{- end }}
{{- with $values.forge.kind }}{{ $_ = set $needs.env "LANEWAY_FORGE" . }}{{ end }}
{{- with $values.forge.url }}{{ $_ = set $needs.env "LANEWAY_FORGE_URL" . }}{{ end }}
{{- end }}

{{- $port := ternary 7473 7472 (eq .component "reviewer") }}
{{- include "laneway.service" (dict "root" $ "component" .component "pool" .pool "values" $values "port" $port "needs" $needs) }}
{{- end }}
