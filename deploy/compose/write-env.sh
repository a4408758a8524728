#!/bin/sh
# Writes .env, with new passwords, and agents.env beside compose.yaml.
set -eu
cd "$(dirname "$0")"
if [ -e .env ]; then
  echo "$PWD/.env exists, and Postgres may know its password. Edit it, or remove it to start anew." >&2
  exit 2
fi
umask 077

cat >.env <<'TEXT'
# Comma-separated prefixes of the repositories that plans may name.
LANEWAY_REPOS=
# A token that may push to them over HTTPS.
GIT_TOKEN=
# The npm packages of the agent CLIs for the image.
AGENTS=@anthropic-ai/claude-code

# A webhook, if you want one. The format is json or slack, and only json needs the secret.
#LANEWAY_WEBHOOK_URL=
#LANEWAY_WEBHOOK_SECRET=
#LANEWAY_WEBHOOK_FORMAT=json
#LANEWAY_WEBHOOK_QUESTIONS=on

TEXT
for name in LANEWAY_ADMIN_TOKEN GRAFANA_PASSWORD POSTGRES_PASSWORD \
  NATS_GATEWAY NATS_SCHEDULER NATS_LANE_WORKER_DEFAULT NATS_REVIEWER_DEFAULT; do
  echo "$name=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')" >>.env
done

[ -e agents.env ] || cat >agents.env <<'TEXT'
# The workers get all of these. A built-in agent gets a placeholder for its own provider's key.
ANTHROPIC_API_KEY=
# Names the variables here that every program of a lane gets as they are: agents, setup and checks.
# LANEWAY_AGENT_ENV=
TEXT
echo "Fill in the empty values in $PWD/.env and $PWD/agents.env."
