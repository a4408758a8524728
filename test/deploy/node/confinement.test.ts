import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scrape, task } from "../../kit/index.ts";
import { Daemon } from "../daemon.ts";
import { ROOT } from "../programs.ts";
import { IMAGES } from "./archives.ts";
import { SECCOMP_PROFILES } from "./kubernetes-node.ts";
import { ON_A_NODE, Site } from "./site.ts";

const PROFILE = "laneway-bubblewrap.json";
const WORKERS = {
  forge: { existingSecret: "forge" },
  providerKeys: { existingSecret: "models", keys: ["ANTHROPIC_API_KEY"] },
  serviceAccount: { create: true },
  setupCache: { existingClaim: "setups" },
};

/** Prints the name of each thing that it has got at. No pattern here matches its own text. */
const SNOOP = `
  got() { name=$1; shift; if "$@" > /dev/null 2>&1; then echo $name; fi; }
  got git grep -r "a-git-[t]oken" /run/secrets /proc/[0-9]*/root/run/secrets -q
  got forge grep -r "a-forge-[t]oken" /run/secrets /proc/[0-9]*/root/run/secrets -q
  got model grep -q "a-model-[k]ey" /proc/[0-9]*/environ
  got nats grep -q "password-of-[n]ats" /proc/[0-9]*/environ
  got lane grep -q "private-to-[b]" /var/lib/laneway/slots/*/tree/b.txt
  got mirror sh -c 'cat /var/lib/laneway/*-mirrors/*/config'
  got cache sh -c 'echo $$ >> /var/cache/laneway/planted'
  for entry in $(grep -las "[s]erve.\\(lane-worker\\|reviewer\\)" /proc/[0-9]*/cmdline); do
    entry=\${entry%/cmdline}; [ \${entry#/proc/} = 1 ] || got signal kill -0 \${entry#/proc/}
  done | sort -u`;

/** What a builder has got at while another lane was at work in its pod, and what a check has. */
async function snoop(site: Site, name: string) {
  const build = `
    if [ $LANEWAY_TASK = b ]; then echo private-to-""b > b.txt; signal ${name}-written; await ${name}-snooped; exit; fi
    await ${name}-written; (${SNOOP}) > a.txt; echo builder >> a.txt; signal ${name}-snooped`;
  const check = `(${SNOOP}) | grep -v lane | sed 's/^/check got: /'`;
  const tasks = [task("a", { checks: [`: ${name}; ${check}`] }), task("b")];
  const { id, state } = await site.runCommand({ target: name, agents: site.agentOf(build), tasks });
  expect(state).toBe("done");

  const review = (await site.client.lanes(id, "a")).find(({ kind }) => kind === "review");
  const checkGot = [...(await site.client.log(id, review.id)).matchAll(/^check got: (\w+)$/gm)].map(([, what]) => what);
  const [pod] = await site.podsOf("lane-worker");
  const metrics = await scrape({ url: `http://${pod.status.podIP}:7472` });
  const [protection] = Object.keys(metrics.by("laneway_worker_sandbox", "kind"));
  return { protection, builderGot: site.repo.read("a.txt", name).split("\n").slice(0, -1), checkGot };
}

async function redeploy(site: Site, workers: object, gateway?: object) {
  await site.deploy(IMAGES.current, { workers: { ...WORKERS, ...workers }, gateway });
  for (const component of ["lane-worker", "reviewer"]) await site.settle(component, 1);
}

test("under `restricted`, a lane gets at none of its pod's credentials, lanes or processes", ON_A_NODE, async () => {
  const site = await Site.start(IMAGES.current);
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
  await site.plane.apply([{ apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "setups" }, spec }]);

  // Without a sandbox the same script gets at everything, so its silence below means something.
  await redeploy(site, { sandbox: "off" });
  expect(await snoop(site, "open")).toEqual({
    protection: "none",
    builderGot: ["git", "model", "nats", "lane", "mirror", "cache", "signal"],
    checkGot: ["git", "forge", "model", "nats", "mirror", "cache", "signal"],
  });

  await redeploy(site, {}, { ingress: { host: "localhost", hideMetrics: true } });
  expect(await snoop(site, "landlock")).toEqual({ protection: "landlock", builderGot: [], checkGot: [] });
  const installed = await installedBy(site, "first-pods");
  await keepsMetricsOffTheIngress(site);

  mkdirSync(SECCOMP_PROFILES, { recursive: true });
  copyFileSync(join(ROOT, "deploy/seccomp", PROFILE), join(SECCOMP_PROFILES, PROFILE));
  await redeploy(site, { seccompProfile: PROFILE });
  expect(await snoop(site, "bubblewrap")).toEqual({ protection: "bubblewrap", builderGot: [], checkGot: [] });
  await confinesTheNetwork(site);

  await redeploy(site, {});
  expect(await installedBy(site, "later-pods")).toBe(installed);
});

/** The lane whose set-up a builder has been given. */
async function installedBy(site: Site, target: string) {
  const setup = { run: "mkdir -p deps; echo $LANEWAY_LANE > deps/by", inputs: ["README.md"] };
  await site.runCommand({
    target,
    setup,
    keep: ["deps"],
    agents: site.agentOf("cp deps/by a.txt"),
    tasks: [task("a")],
  });
  return site.repo.read("a.txt", target);
}

async function confinesTheNetwork(site: Site) {
  const { url } = site.outside;
  const reach = (command: string) => `${command} ls-remote ${url}/remote.git 2>&1 | grep -c Username`;
  // The remote asks whoever reaches it to log in.
  const build = `{ ${reach("git")}; ${reach("git -c http.proxy=")}; } > a.txt; true`;
  const reached = async (target: string, hosts: string[]) => {
    await site.runCommand({ target, confine: { hosts }, agents: site.agentOf(build), tasks: [task("a")] });
    return site.repo.read("a.txt", target);
  };
  expect([await reached("listed", [new URL(url).host]), await reached("unlisted", [])]).toEqual(["1\n0", "0\n0"]);
}

async function keepsMetricsOffTheIngress(site: Site) {
  const options = [
    "--entrypoints.web.address=127.0.0.1:8000",
    "--providers.kubernetesingress",
    "--global.checknewversion=false",
  ];
  const controller = new Daemon(["traefik", ...options], { KUBECONFIG: site.plane.kubeconfig, PATH: process.env.PATH });
  await controller.answers("http://localhost:8000/");
  const statusOf = async (path: string) => (await fetch(`http://localhost:8000${path}`)).status;
  const paths = ["/console/console.js", "/v1/runs", "/metrics", "/v1/..%2fmetrics"];
  const [script, runs, ...metrics] = await Promise.all(paths.map(statusOf));
  expect([script, runs, metrics.filter((status) => status < 400)]).toEqual([200, 401, []]);
}
