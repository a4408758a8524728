import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROUTES } from "@laneway/api";
import { describe, expect, test } from "vitest";
import { CHART, EVERYTHING, find, render, selects, type Manifest } from "./chart.ts";
import { ROOT, run } from "./programs.ts";

const podOf = (manifests: Manifest[], role: string) => find(manifests, "Deployment", role).spec.template;
const variablesOf = (pod: Manifest) =>
  Object.fromEntries(pod.spec.containers[0].env.map(({ name, value }) => [name, value]));

/** All that a pod can read of any Secret. */
function secretsOf({ spec }: Manifest) {
  const keys = spec.containers[0].env.flatMap(({ valueFrom }) => valueFrom?.secretKeyRef ?? []);
  const mounted = spec.volumes.flatMap(({ secret }) => secret?.secretName ?? []);
  return new Set([...keys.map(({ name, key }) => `${name}/${key}`), ...mounted]);
}

test("passes helm lint, and has the package's version", async () => {
  expect((await run(["helm", "lint", "--strict", CHART])).stdout).toContain("0 chart(s) failed");
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect(podOf(await render(), "gateway").spec.containers[0].image).toBe(`laneway:${version}`);
});

test("makes no Secret, and gives each worker only its own", async () => {
  const manifests = await render(EVERYTHING);
  expect(manifests.filter(({ kind }) => kind === "Secret")).toEqual([]);
  const shared = ["nats-client", "models/ANTHROPIC_API_KEY"];
  expect(secretsOf(podOf(manifests, "lane-worker-7"))).toEqual(
    new Set([...shared, "laneway/nats-lane-worker-7", "git"]),
  );
  expect(secretsOf(podOf(manifests, "reviewer-7"))).toEqual(
    new Set([...shared, "laneway/nats-reviewer-7", "lander", "forge", "checks/NPM_TOKEN"]),
  );
});

test("takes Slack's URL from the Secret, and sends questions only when told to", async () => {
  const gateway = podOf(await render({ gateway: { webhookFormat: "slack", webhookQuestions: true } }), "gateway");
  expect(variablesOf(gateway)).toMatchObject({ LANEWAY_WEBHOOK_FORMAT: "slack", LANEWAY_WEBHOOK_QUESTIONS: "on" });
  expect([...secretsOf(gateway)].filter((name) => name.includes("webhook"))).toEqual(["laneway/webhook-url"]);
  expect(variablesOf(podOf(await render(EVERYTHING), "gateway"))).not.toHaveProperty("LANEWAY_WEBHOOK_QUESTIONS");
});

test("lays a pool's values over the workers', and a service's over the pool's", async () => {
  const manifests = await render(EVERYTHING);
  expect(variablesOf(podOf(manifests, "reviewer-7"))).toMatchObject({
    LANEWAY_SLOTS: "5",
    LANEWAY_GIT_SSH_KEY_FILE: "/run/secrets/laneway/git/ssh-privatekey",
    LANEWAY_FORGE_TOKEN_FILE: "/run/secrets/laneway/forge/token",
    LANEWAY_FORGE_URL: "https://git.example.com",
  });
  expect(variablesOf(podOf(manifests, "reviewer-default"))).toMatchObject({
    LANEWAY_SLOTS: "2",
    LANEWAY_GIT_TOKEN_FILE: "/run/secrets/laneway/git/token",
  });
  expect(variablesOf(podOf(manifests, "scheduler")).LANEWAY_POOLS).toBe("7,default");
  expect(variablesOf(podOf(manifests, "gateway")).LANEWAY_RATE_LIMIT).toBe("1000000");
});

test("leaves each service time for its drain", async () => {
  const manifests = await render({ workers: { graceSeconds: 200 } });
  for (const role of ["gateway", "scheduler", "lane-worker", "reviewer"]) {
    const pod = podOf(manifests, role);
    const linger = Number(pod.spec.containers[0].lifecycle?.preStop.exec.command[1] ?? 0);
    expect(pod.spec.terminationGracePeriodSeconds).toBeGreaterThan(linger + parseInt(variablesOf(pod).LANEWAY_GRACE));
  }
});

test("KEDA may go to zero, and does not take an absent gauge for no demand", async () => {
  const manifests = await render({
    monitoring: { prometheusUrl: "http://prometheus:9090" },
    pools: { default: { slots: 3, autoscaling: { mode: "keda", minReplicas: 0 } } },
  });
  const trigger = (station: string, threshold: string) => ({
    metadata: {
      query: `max(laneway_lane_demand{namespace="agents", pool="default", station="${station}"})`,
      threshold,
      ignoreNullValues: "false",
    },
  });
  expect(find(manifests, "ScaledObject", "reviewer").spec).toMatchObject({
    scaleTargetRef: { name: "laneway-reviewer-default" },
    minReplicaCount: 0,
    triggers: [trigger("land", "2"), trigger("review", "3")],
  });
  expect(find(manifests, "Deployment", "reviewer").spec).not.toHaveProperty("replicas");
});

describe("network policies", () => {
  const policyFor = (manifests: Manifest[], pod: Manifest) =>
    manifests.find(
      ({ kind, spec }) => kind === "NetworkPolicy" && selects(spec.podSelector.matchLabels, pod.metadata.labels),
    )!.spec;

  test("let only the gateway, the scheduler and the migration in to the bundled Postgres", async () => {
    const manifests = await render();
    const [{ from }] = policyFor(manifests, find(manifests, "StatefulSet", "postgres").spec.template).ingress;
    const admitted = manifests
      .flatMap(({ spec }) => spec?.template?.metadata.labels ?? [])
      .filter((labels) => from.some(({ podSelector }) => selects(podSelector.matchLabels, labels)));
    expect(admitted.map((labels) => labels["app.kubernetes.io/component"])).toEqual([
      "gateway",
      "scheduler",
      "migrate",
    ]);
  });

  test("let a worker out only to DNS, NATS, SSH and HTTPS", async () => {
    const manifests = await render({ nats: { bundled: false, url: "nats://a:4333, nats://b" } });
    for (const role of ["lane-worker", "reviewer"]) {
      const { policyTypes, egress } = policyFor(manifests, podOf(manifests, role));
      expect(policyTypes).toContain("Egress");
      expect(egress.map(({ ports }) => ports.map(({ port }) => port))).toEqual([
        [53, 53],
        [4333, 4222],
        [22, 443],
      ]);
    }
  });
});

test.each([
  [{ workers: { slot: 4 } }, "'slot' not allowed"],
  [{ pools: { web: { reviewer: { slots: 0 } } } }, "/pools/web/reviewer/slots"],
  [{ pools: { "web.eu": {} } }, "web.eu"],
  [{ workers: { env: { LANEWAY_GRACE: "10m" } } }, "LANEWAY_GRACE"],
  [{ pools: { default: null } }, "There is no pool"],
  [{ nats: { bundled: false } }, "nats.url must name your server"],
  [{ nats: { bundled: false, url: "nats://user:password@bus" } }, "/nats/url"],
  [{ nats: { tls: { enabled: true } } }, "needs nats.tls.serverSecret"],
  [{ postgres: { tls: { enabled: true } } }, "postgres.tls is for an external server"],
  [{ workers: { confine: { hosts: ["example.com"] } } }, "confine.hosts needs confine.enabled"],
  [{ gateway: { oidc: { issuer: "https://id.example.com" } } }, "needs all of issuer, clientId and roles"],
  [{ workers: { agentEnv: { keys: ["KEY"] } } }, "agentEnv needs both existingSecret and keys"],
  [{ gateway: { webhookFormat: "slack", webhookUrl: "https://example.com/hook" } }, "the Secret's webhook-url"],
  [{ gateway: { env: { LANEWAY_ADMIN_TOKEN: "plain" } } }, "comes from a Secret"],
  [{ workers: { autoscaling: { mode: "hpa", minReplicas: 0 } } }, "set the mode to keda"],
  [{ workers: { autoscaling: { mode: "hpa", minReplicas: 11 } } }, "minReplicas is above maxReplicas"],
  [{ workers: { autoscaling: { mode: "keda" } } }, "needs monitoring.prometheusUrl"],
])("refuses %j", async (values, complaint) => {
  await expect(render(values)).rejects.toThrow(complaint);
});

test("a pool gets its confinement and its providers' keys, which no setting hands to checks", async () => {
  const workers = {
    providerKeys: { existingSecret: "models", keys: ["ANTHROPIC_API_KEY"] },
    confine: { enabled: true },
  };
  const pools = { web: { keyProxy: false, confine: { hosts: ["*.example.com", "10.0.0.5:8443"] } } };
  const manifests = await render({ workers, pools });

  const plain = variablesOf(podOf(manifests, "lane-worker-default"));
  const web = variablesOf(podOf(manifests, "reviewer-web"));
  expect(plain).toHaveProperty("ANTHROPIC_API_KEY");
  expect(plain.LANEWAY_CONFINE_HOSTS).toBe("none");
  expect([plain.LANEWAY_AGENT_ENV, plain.LANEWAY_KEY_PROXY]).toEqual([undefined, undefined]);
  expect(web).toMatchObject({ LANEWAY_KEY_PROXY: "off", LANEWAY_CONFINE_HOSTS: "*.example.com,10.0.0.5:8443" });
});

test("an ingress that hides the metrics still leads to every route", async () => {
  const { paths } = find(await render(EVERYTHING), "Ingress", "gateway").spec.rules[0].http;
  const leadsTo = (wanted: string) =>
    paths.some(({ path, pathType }) => wanted === path || (pathType === "Prefix" && wanted.startsWith(`${path}/`)));
  const wanted = [
    "/",
    "/console/console.js",
    "/forge/webhook",
    ...Object.values(ROUTES).map(({ path }) => path),
    "/metrics",
  ];
  expect(wanted.filter((path) => !leadsTo(path))).toEqual(["/metrics"]);
});

test("only a pool that asks for them gets a service account, a seccomp profile and a volume for its set-ups", async () => {
  const manifests = await render(EVERYTHING);
  const { spec, metadata } = podOf(manifests, "reviewer-7");
  const account = manifests.find(
    (each) => each.kind === "ServiceAccount" && each.metadata.name === spec.serviceAccountName,
  );
  expect(account!.metadata.annotations).toEqual(EVERYTHING.pools[7].serviceAccount.annotations);
  expect(metadata.labels).toMatchObject(EVERYTHING.pools[7].podLabels);
  expect(spec.securityContext.seccompProfile).toEqual({
    type: "Localhost",
    localhostProfile: "laneway-bubblewrap.json",
  });
  const claimsOf = ({ volumes }: Manifest) =>
    volumes.flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []);
  expect([claimsOf(spec), spec.automountServiceAccountToken]).toEqual([["setups"], false]);

  const plain = podOf(manifests, "reviewer-default").spec;
  expect([claimsOf(plain), plain.serviceAccountName]).toEqual([[], undefined]);
  expect(plain.securityContext.seccompProfile).toEqual({ type: "RuntimeDefault" });
});

test("the gateway gets its provider, and takes that client's secret and the forge's from the Secret", async () => {
  const roles = [{ group: "shop", role: "submitter", budget: { cost_usd: 5_000_000, per: "month" } }];
  const oidc = { issuer: "https://id.example.com", clientId: "laneway", roles };
  const gateway = podOf(await render({ gateway: { oidc, approvers: "others", forgeWebhook: true } }), "gateway");
  const variables = variablesOf(gateway);
  expect(variables).toMatchObject({ LANEWAY_OIDC_ISSUER: oidc.issuer, LANEWAY_APPROVERS: "others" });
  expect(JSON.parse(variables.LANEWAY_OIDC_ROLES)).toEqual(roles);
  expect([...secretsOf(gateway)]).toEqual(
    expect.arrayContaining(["laneway/oidc-client-secret", "laneway/forge-webhook-secret"]),
  );
});

test("a GitHub App's key reaches a lane-worker only if that has no other way to push", async () => {
  const workers = { forge: { existingSecret: "app", appId: 1_234_567 } };
  const manifests = await render({ workers, pools: { web: { git: { existingSecret: "git" } } } });
  const roles = ["lane-worker-default", "lane-worker-web", "reviewer-web"];
  const ids = roles.map((role) => variablesOf(podOf(manifests, role)).LANEWAY_FORGE_APP_ID);
  expect(ids).toEqual(["1234567", undefined, "1234567"]);
  expect(secretsOf(podOf(manifests, "lane-worker-web"))).not.toContain("app");
});
