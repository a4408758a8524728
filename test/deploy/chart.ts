import { parseAllDocuments } from "yaml";
import { run } from "./programs.ts";

export const CHART = "deploy/helm/laneway";
export const NAMESPACE = "agents";

// oxlint-disable-next-line typescript/no-explicit-any -- a real API server is what checks these objects' shapes
export type Manifest = Record<string, any>;

/** Runs a Helm command on the release `laneway`. */
export function helm(command: string[], values: object, env?: Record<string, string>, chart = CHART) {
  const argv = ["helm", ...command, "laneway", chart, "--namespace", NAMESPACE, "--values", "-"];
  return run(argv, { input: JSON.stringify(values), env });
}

export async function render(values: object = {}): Promise<Manifest[]> {
  const { stdout } = await helm(["template"], values);
  return parseAllDocuments(stdout).flatMap((document) => document.toJS() ?? []);
}

export function find(manifests: Manifest[], kind: string, role: string) {
  const found = manifests.find((each) => each.kind === kind && each.metadata.name.startsWith(`laneway-${role}`));
  if (!found) throw new Error(`There is no ${kind} laneway-${role}`);
  return found;
}

export function selects(selector: Record<string, string>, labels: Record<string, string>) {
  return Object.entries(selector).every(([key, value]) => labels[key] === value);
}

/** Turns on all that needs no custom resource. */
export const EVERYTHING = {
  imagePullSecrets: [{ name: "registry" }],
  gateway: {
    repos: ["https://git.example.com/shop"],
    webhookUrl: "https://hooks.example.com/laneway",
    ingress: {
      host: "laneway.example.com",
      className: "edge",
      tlsSecret: "edge",
      hideMetrics: true,
      annotations: { a: "b" },
    },
    env: { LANEWAY_RATE_LIMIT: 1_000_000 },
  },
  workers: {
    autoscaling: { mode: "hpa" },
    git: { existingSecret: "git" },
    agentEnv: { existingSecret: "models", keys: ["ANTHROPIC_API_KEY"] },
    forge: { existingSecret: "forge", kind: "gitea", url: "https://git.example.com" },
  },
  pools: {
    "7": {
      image: { repository: "laneway-rust", tag: `sha256:${"0".repeat(64)}` },
      slots: 5,
      seccompProfile: "laneway-bubblewrap.json",
      serviceAccount: { create: true, annotations: { "eks.amazonaws.com/role-arn": "arn:aws:iam::0:role/agents" } },
      podLabels: { "azure.workload.identity/use": "true" },
      setupCache: { existingClaim: "setups" },
      autoscaling: { mode: "none" },
      nodeSelector: { size: "large" },
      tolerations: [{ key: "spot", operator: "Exists" }],
      reviewer: {
        git: { existingSecret: "lander", auth: "ssh" },
        secrets: { existingSecret: "checks", keys: ["NPM_TOKEN"] },
      },
    },
  },
  postgres: { bundled: false, tls: { enabled: true, existingSecret: "postgres-ca" } },
  nats: { tls: { enabled: true, mutual: true, existingSecret: "nats-client", serverSecret: "nats-server" } },
  networkPolicy: { metricsFrom: [{ namespaceSelector: { matchLabels: { team: "monitoring" } } }] },
};
