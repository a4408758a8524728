import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFailed } from "vitest";
import { ADMIN_TOKEN, Scene, scratchFolder, TARGET, until } from "../../kit/index.ts";
import { NAMESPACE, type Manifest } from "../chart.ts";
import { ControlPlane } from "../control-plane.ts";
import { Daemon } from "../daemon.ts";
import { ROOT, run } from "../programs.ts";
import { IMAGES } from "./archives.ts";
import { joinNode } from "./kubernetes-node.ts";
import { GIT_TOKEN, Outside } from "./outside.ts";

export const ON_A_NODE = { timeout: 20 * 60_000 };
export const MODEL_KEY = "a-model-key-for-tests";
export const FORGE_TOKEN = "a-forge-token-for-tests";

/** The chart's own requests would not fit on a node of two cores. */
const SMALL = { requests: { cpu: "20m" } };

/** The chart on a real node, with its bundled Postgres and NATS, and a user outside the cluster. */
export class Site extends Scene {
  gatewayUrl = "";
  plane: ControlPlane;
  outside: Outside;
  #trouble = "";

  /** The cluster is ready for the chart, with the Secrets that the manual has its reader make. */
  static async start(...images: { archive: string }[]) {
    const site = new Site(scratchFolder());
    site.outside = await Outside.start(site.dir);
    site.plane = await ControlPlane.start();
    await joinNode(
      site.plane,
      images.map(({ archive }) => archive),
    );

    const manual = readFileSync(join(ROOT, "docs/operations.md"), "utf8");
    const keys = /^for key in (.+); do$/m.exec(manual)![1]!.split(" ");
    await site.addSecret("laneway", {
      ...Object.fromEntries(keys.map((key) => [key, `password-of-${key}`])),
      "admin-token": ADMIN_TOKEN,
    });
    await site.addSecret("git", { token: GIT_TOKEN });
    await site.addSecret("forge", { token: FORGE_TOKEN });
    await site.addSecret("models", { ANTHROPIC_API_KEY: MODEL_KEY });
    onTestFailed(() => console.error(site.#trouble));
    return site;
  }

  addSecret(name: string, stringData: Record<string, string>) {
    return this.plane.apply([{ apiVersion: "v1", kind: "Secret", metadata: { name }, stringData }]);
  }

  /** Installs or upgrades the release, waits as the manual does, and forwards a port as Helm's notes say. */
  async deploy(image: { name: string }, { workers, gateway, ...values }: Manifest = {}, chart?: string) {
    const [repository, tag] = image.name.split(":");
    const all = {
      image: { repository, tag },
      gateway: { repos: [this.outside.url], resources: SMALL, ...gateway },
      scheduler: { resources: SMALL, env: { LANEWAY_LEASE: "20s" } },
      workers: { git: { existingSecret: "git" }, resources: { requests: { cpu: "20m", memory: "256Mi" } }, ...workers },
      postgres: { image: IMAGES.standIns.name, resources: SMALL },
      nats: { image: IMAGES.standIns.name, resources: SMALL },
      ...values,
    };
    await this.noting(this.plane.helm("upgrade --install --wait --timeout=5m", all, chart));
    await this.forwardPort();
  }

  /** Helm leaves the bundled Postgres's volume behind, so that goes by hand. */
  async uninstall() {
    const place = ["--kubeconfig", this.plane.kubeconfig, "--namespace", NAMESPACE];
    await this.noting(run(["helm", "uninstall", "laneway", "--wait", "--cascade=foreground", ...place]));
    await this.noting(this.plane.kubectl(["delete", "pods,pvc", "--all"]));
  }

  /** A forwarded port leads to one pod, so it has to be made anew when that has gone. */
  async forwardPort() {
    await this.settle("gateway");
    const place = ["--kubeconfig", this.plane.kubeconfig, "--namespace", NAMESPACE];
    const forward = new Daemon(["kubectl", ...place, "port-forward", "service/laneway-gateway", ":80"]);
    await forward.until(async () => forward.output.includes("Forwarding"));
    this.gatewayUrl = `http://${/127\.0\.0\.1:\d+/.exec(forward.output)![0]}`;
  }

  async podsOf(component: string) {
    const pods = await this.plane.list("pods");
    return pods.filter(({ metadata }) => metadata.labels["app.kubernetes.io/component"] === component);
  }

  /** Waits until the component has only pods that are ready, and none that is leaving. */
  settle(component: string, count?: number) {
    const isReady = ({ metadata, status }: Manifest) =>
      !metadata.deletionTimestamp && status.containerStatuses?.[0].ready;
    return this.noting(
      until(async () => {
        const pods = await this.podsOf(component);
        return pods.length > 0 && pods.length === (count ?? pods.length) && pods.every(isReady);
      }),
    );
  }

  /** An agent that runs this shell in a pod, as a builder. It accepts whatever it reviews. */
  agentOf(shell: string) {
    const review = `if [ $LANEWAY_ROLE = review ]; then echo '{"verdict": "accept"}' > $LANEWAY_RESULT; exit; fi`;
    return { build: { command: ["sh", "-c", `cat > /dev/null; ${review}; ${this.outside.shell}\n${shell}`] } };
  }

  override plan(fields: object) {
    return super.plan({ repo: `${this.outside.url}/remote.git`, ...fields });
  }

  /** `laneway run`, from outside the cluster. */
  async runCommand(fields: object) {
    const file = join(this.dir, "plan.json");
    writeFileSync(file, JSON.stringify(this.plan(fields)));
    const env = { LANEWAY_URL: this.gatewayUrl, LANEWAY_TOKEN: ADMIN_TOKEN };
    const { stdout } = await this.noting(run(["node", "bin/laneway.js", "run", file, "--json"], { env }));
    return JSON.parse(stdout);
  }

  /** The run ends with each of its tasks on the target exactly once. */
  async expectLandedOnce(id: string, target = TARGET) {
    const isAtRest = async () => (await this.client.run(id).catch(() => null))?.state;
    await this.noting(expect.poll(isAtRest, { timeout: 300_000, interval: 500 }).toMatch(/done|needs_human/));
    const { state, reason, tasks } = await this.look(id);
    expect({ state, reason, parked: tasks.filter((task) => task.reason) }).toEqual({
      state: "done",
      reason: null,
      parked: [],
    });
    expect(this.repo.landed(target).toSorted()).toEqual(tasks.map((task) => task.id).toSorted());
  }

  /** By the time that a test has failed, its cluster is gone. So this looks at the cluster first. */
  async noting<Result>(step: Promise<Result>) {
    try {
      return await step;
    } catch (error) {
      const look = (command: string) => this.plane.kubectl(command.split(" ")).catch(String);
      const commands = [
        "get pods,pvc",
        "get events --field-selector=type=Warning",
        "logs --selector=app.kubernetes.io/name=laneway --prefix --tail=8 --ignore-errors --max-log-requests=30",
      ];
      this.#trouble = (await Promise.all(commands.map(look))).join("\n");
      throw error;
    }
  }
}
