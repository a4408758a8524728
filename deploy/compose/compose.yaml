# Laneway on one machine, with Prometheus and Grafana. docs/operations.md says what to put in .env.
name: laneway

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-laneway: &laneway
  <<: *confined
  image: laneway
  # It is built here, by the service `migrate`.
  pull_policy: never

x-control: &control
  <<: *laneway
  networks: [store, control]
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }

x-database: &database
  LANEWAY_DATABASE_URL: postgres://laneway@postgres:5432/laneway
  PGPASSWORD: ${POSTGRES_PASSWORD:?run deploy/compose/write-env.sh}

x-worker: &worker
  <<: *laneway
  # Not `store`: workers have no way to Postgres.
  networks: [work]
  stop_grace_period: 95s
  # So that they stop first, while there is still a scheduler to hand their lanes to.
  depends_on: [scheduler, nats]
  secrets: [git-token]
  env_file: [agents.env]

x-worker-settings: &worker-settings
  LANEWAY_NATS_URL: nats://nats:4222
  LANEWAY_GIT_TOKEN_FILE: /run/secrets/git-token
  LANEWAY_SLOTS: ${LANEWAY_SLOTS:-2}
  LANEWAY_GRACE: 90s
  LANEWAY_KEY_PROXY: ${LANEWAY_KEY_PROXY:-on}
  # It needs the sandbox, which Docker's usual security profile denies.
  LANEWAY_CONFINE_HOSTS: ${LANEWAY_CONFINE_HOSTS:-}

x-probe: &probe
  test:
    [
      CMD,
      node,
      -e,
      "fetch('http://127.0.0.1:' + process.env.LANEWAY_PORT + '/readyz').then((r) => process.exit(r.ok ? 0 : 1))",
    ]
  interval: 15s
  start_period: 30s

services:
  migrate:
    <<: *laneway
    restart: "no"
    pull_policy: build
    build:
      context: ../..
      args:
        AGENTS: ${AGENTS:-}
    command: [migrate]
    environment: *database
    networks: [store]
    depends_on:
      postgres: { condition: service_healthy }

  gateway:
    <<: *control
    command: [serve, gateway]
    environment:
      <<: *database
      LANEWAY_PORT: 7470
      LANEWAY_ADMIN_TOKEN: ${LANEWAY_ADMIN_TOKEN:?run deploy/compose/write-env.sh}
      LANEWAY_REPOS: ${LANEWAY_REPOS:?list the prefixes of your repositories in .env}
      LANEWAY_WEBHOOK_URL: ${LANEWAY_WEBHOOK_URL:-}
      LANEWAY_WEBHOOK_SECRET: ${LANEWAY_WEBHOOK_SECRET:-}
      LANEWAY_WEBHOOK_FORMAT: ${LANEWAY_WEBHOOK_FORMAT:-}
      LANEWAY_WEBHOOK_QUESTIONS: ${LANEWAY_WEBHOOK_QUESTIONS:-}
      LANEWAY_FORGE_WEBHOOK_SECRET: ${LANEWAY_FORGE_WEBHOOK_SECRET:-}
      LANEWAY_APPROVERS: ${LANEWAY_APPROVERS:-}
      LANEWAY_OIDC_ISSUER: ${LANEWAY_OIDC_ISSUER:-}
      LANEWAY_OIDC_CLIENT_ID: ${LANEWAY_OIDC_CLIENT_ID:-}
      LANEWAY_OIDC_CLIENT_SECRET: ${LANEWAY_OIDC_CLIENT_SECRET:-}
      LANEWAY_OIDC_ROLES: ${LANEWAY_OIDC_ROLES:-}
      LANEWAY_OIDC_GROUPS_CLAIM: ${LANEWAY_OIDC_GROUPS_CLAIM:-}
      LANEWAY_OIDC_SCOPES: ${LANEWAY_OIDC_SCOPES:-}
      LANEWAY_OIDC_SESSION: ${LANEWAY_OIDC_SESSION:-}
      LANEWAY_NATS_URL: nats://nats:4222
      LANEWAY_NATS_USER: gateway
      LANEWAY_NATS_PASSWORD: ${NATS_GATEWAY:?}
    ports: ["127.0.0.1:7470:7470"]
    healthcheck: *probe

  scheduler:
    <<: *control
    command: [serve, scheduler]
    environment:
      <<: *database
      LANEWAY_PORT: 7471
      LANEWAY_NATS_URL: nats://nats:4222
      LANEWAY_NATS_USER: scheduler
      LANEWAY_NATS_PASSWORD: ${NATS_SCHEDULER:?}
    healthcheck: *probe

  lane-worker:
    <<: *worker
    command: [serve, lane-worker]
    environment:
      <<: *worker-settings
      LANEWAY_PORT: 7472
      LANEWAY_NATS_USER: lane-worker-default
      LANEWAY_NATS_PASSWORD: ${NATS_LANE_WORKER_DEFAULT:?}
    healthcheck: *probe

  reviewer:
    <<: *worker
    command: [serve, reviewer]
    environment:
      <<: *worker-settings
      LANEWAY_PORT: 7473
      LANEWAY_NATS_USER: reviewer-default
      LANEWAY_NATS_PASSWORD: ${NATS_REVIEWER_DEFAULT:?}
    healthcheck: *probe

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: laneway
      POSTGRES_DB: laneway
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [store]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=laneway]
      interval: 2s
      retries: 30

  nats:
    <<: *confined
    image: nats:2.11
    user: "10001"
    command: [--config, /etc/laneway-nats/server.conf]
    # The server parses a variable as configuration, so a password needs quotes.
    environment:
      NATS_GATEWAY: "'${NATS_GATEWAY:?}'"
      NATS_SCHEDULER: "'${NATS_SCHEDULER:?}'"
      NATS_LANE_WORKER_DEFAULT: "'${NATS_LANE_WORKER_DEFAULT:?}'"
      NATS_REVIEWER_DEFAULT: "'${NATS_REVIEWER_DEFAULT:?}'"
    volumes: ["./nats:/etc/laneway-nats:ro"]
    networks: [control, work]

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.5.0
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../helm/laneway/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus:/prometheus
    networks: [control, work]
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    <<: *confined
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/laneway-dashboards/laneway-fleet.json
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/laneway.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/laneway.yaml:ro
      - ../helm/laneway/dashboards:/etc/laneway-dashboards:ro
      - grafana:/var/lib/grafana
    networks: [control]
    ports: ["127.0.0.1:3000:3000"]

networks:
  store: { internal: true }
  control: {}
  work: {}

volumes:
  postgres: {}
  prometheus: {}
  grafana: {}

secrets:
  git-token: { environment: GIT_TOKEN }
