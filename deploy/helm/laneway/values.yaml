# docs/operations.md explains how these fit together.

image:
  repository: laneway
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# The Secret that you have made. Each pod gets only its own keys:
#   admin-token
#   postgres-password, or database-url when Postgres is external
#   nats-gateway, nats-scheduler, and for each pool nats-lane-worker-POOL and nats-reviewer-POOL
#   webhook-secret, when gateway.webhookUrl is set
#   webhook-url, when gateway.webhookFormat is slack
#   forge-webhook-secret, when gateway.forgeWebhook is true
#   oidc-client-secret, when gateway.oidc is set
existingSecret: laneway

gateway:
  replicas: 2
  # Prefixes of the repositories that plans may name. With none, every plan is refused.
  repos: []
  webhookUrl: ""
  # json or slack. Slack's URL is a secret, so it goes in the Secret and webhookUrl stays empty.
  webhookFormat: json
  # Also sends each task's question, as soon as it is asked.
  webhookQuestions: false
  # Takes the forge's webhook at /forge/webhook, which only brings a look at the forge forward.
  forgeWebhook: false
  # With `others`, nobody may approve a run of their own.
  approvers: any
  # Sign-in through your provider, as docs/team.md describes.
  oidc:
    issuer: ""
    clientId: ""
    # Such as [{group: platform, role: admin}].
    roles: []
  service:
    type: ClusterIP
    port: 80
  ingress:
    # An Ingress is made when there is a host.
    host: ""
    className: ""
    tlsSecret: ""
    # Routes all but /metrics, which needs no token.
    hideMetrics: false
    annotations: {}
  graceSeconds: 25
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }
  # Further settings, such as LANEWAY_RATE_LIMIT.
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

scheduler:
  replicas: 2
  graceSeconds: 25
  resources:
    requests: { cpu: 250m, memory: 256Mi }
    limits: { memory: 1Gi }
  # Further settings, such as LANEWAY_MAX_ACTIVE_RUNS and LANEWAY_LEASE.
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

# What the lane-workers and the reviewers of every pool start from.
workers:
  # Laid over the image above.
  image: {}
  # Lanes at once in one pod. Allow 1 GiB for each, and more for heavy checks.
  slots: 2
  # Used while autoscaling.mode is none.
  replicas: 1
  autoscaling:
    # none; hpa, which needs an external metrics adapter; or keda, which needs monitoring.prometheusUrl.
    mode: none
    # Only keda can go to 0.
    minReplicas: 1
    maxReplicas: 10
    # How long demand must have been lower before a pod is removed.
    scaleDownAfterSeconds: 600
  git:
    # Holds `token`; or, with `auth: ssh`, `ssh-privatekey` and `known_hosts`.
    existingSecret: ""
    auth: token
  # Keys of a Secret that hold the built-in agents' variables, such as ANTHROPIC_API_KEY. Setup and checks get none.
  providerKeys:
    existingSecret: ""
    keys: []
  # Keys of a Secret that every program of a lane gets as variables: agents, setup and checks.
  agentEnv:
    existingSecret: ""
    keys: []
  # Keys of a Secret that a plan's setup and checks may ask for.
  secrets:
    existingSecret: ""
    keys: []
  # For pull requests and issues. Only reviewers get it.
  forge:
    # Holds `token`, or with appId, the GitHub App's private key as `app-key`.
    existingSecret: ""
    # Workers that have no git.existingSecret also push as this app.
    appId: ""
    # github or gitea, and its web address. Both may stay empty for GitHub's own service.
    kind: ""
    url: ""
  # auto, required or off.
  sandbox: auto
  # false gives the built-in agents their real keys, in place of placeholders.
  keyProxy: true
  # Confines every lane to these hosts at most. It needs the sandbox, and a pod without one does not start.
  confine:
    enabled: false
    hosts: []
  # A file below the kubelet's seccomp folder on each node, such as laneway-bubblewrap.json from deploy/seccomp.
  # With it, lanes get bubblewrap in place of Landlock.
  seccompProfile: ""
  # For a cloud's log-in, such as Bedrock's or Vertex's.
  serviceAccount:
    # Makes one for each kind of worker in the pool, with these annotations.
    create: false
    annotations: {}
    # Or uses one of your own.
    name: ""
  # For a runtime that isolates the pod, such as gVisor or Kata.
  runtimeClassName: ""
  # The time that a pod has to stop its agents and push their work.
  graceSeconds: 90
  # For mirrors and worktrees. A pod that uses more is evicted.
  cacheSize: 20Gi
  setupCache:
    # A PersistentVolumeClaim, which lets installed dependencies outlive a pod and serve the pool's other pods.
    # Unless they all run on one node, it must be ReadWriteMany.
    existingClaim: ""
  resources:
    requests: { cpu: 500m, memory: 2Gi }
    limits: { memory: 4Gi }
  # NetworkPolicy egress rules, beside those for DNS and NATS. None may open the way to Postgres.
  egress:
    - to:
        # Leaves out the link-local range, where clouds hand out the node's credentials.
        - ipBlock: { cidr: 0.0.0.0/0, except: [169.254.0.0/16] }
      ports: [{ port: 22 }, { port: 443 }]
  env: {}
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

# A pool takes any key of `workers`, and again under `laneWorker` and `reviewer` for only one of the two.
# `default: null` removes this one.
pools:
  default: {}

postgres:
  # One pod with one volume and no backups, for a trial.
  bundled: true
  image: postgres:17
  storage:
    size: 10Gi
    className: ""
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 2Gi }
  tls:
    # For an external server: require TLS, and verify its certificate and name.
    enabled: false
    # Holds ca.crt, if the CA is a private one.
    existingSecret: ""

nats:
  # One pod. It stores nothing, so a restart costs only a pause.
  bundled: true
  image: nats:2.11
  # For an external server: one or more comma-separated URLs, with no password.
  url: ""
  resources:
    requests: { cpu: 100m, memory: 64Mi }
    limits: { memory: 512Mi }
  tls:
    enabled: false
    # For the clients. Holds ca.crt, and with `mutual` also tls.crt and tls.key.
    existingSecret: ""
    mutual: false
    # For the bundled server. Holds tls.crt and tls.key for the name of its Service, and with `mutual` also ca.crt.
    serverSecret: ""

networkPolicy:
  enabled: true
  # NetworkPolicy peers that may reach the gateway, and the other services' metrics. Empty: anyone.
  gatewayFrom: []
  metricsFrom: []

monitoring:
  # Where KEDA finds Prometheus.
  prometheusUrl: ""
  # These two need the Prometheus operator. Without a PodMonitor, pods carry prometheus.io annotations.
  podMonitor: false
  alerts: false
  costAlertUsdPerHour: 100
  # For the PodMonitor and the PrometheusRule, if your Prometheus selects them by label.
  labels: {}
  # A ConfigMap that Grafana's sidecar finds by its label.
  dashboards: true
  dashboardLabels:
    grafana_dashboard: "1"
