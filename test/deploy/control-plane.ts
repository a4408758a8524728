import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../kit/index.ts";
import { certificatesFor } from "./certificates.ts";
import { helm, NAMESPACE, type Manifest } from "./chart.ts";
import { Daemon } from "./daemon.ts";
import { run } from "./programs.ts";

const TOKEN = "a-token-for-tests";
const CONTROLLERS = [
  ["serviceaccount", "deployment", "replicaset", "statefulset", "job", "disruption", "horizontalpodautoscaling"],
  ["garbagecollector", "endpointslice", "nodelifecycle", "persistentvolume-binder", "pvc-protection"],
].flat();
const ETCD = "http://127.0.0.1:2379";

export const flags = (options: Record<string, string>) =>
  Object.entries(options).map(([name, value]) => `--${name}=${value}`);

/** A real etcd, API server and controller manager. Until a node joins, pods are admitted and then stay pending. */
export class ControlPlane {
  readonly #dir = scratchFolder();
  readonly kubeconfig = join(this.#dir, "kubeconfig");
  readonly #env = { KUBECONFIG: this.kubeconfig };

  /** With a namespace that enforces Pod Security's `restricted`, and warns of whatever would break it. */
  static async start() {
    const plane = new ControlPlane();
    await plane.#start();
    const labels = Object.fromEntries(
      ["enforce", "warn"].map((m) => [`pod-security.kubernetes.io/${m}`, "restricted"]),
    );
    await plane.apply([{ apiVersion: "v1", kind: "Namespace", metadata: { name: NAMESPACE, labels } }]);
    return plane;
  }

  async kubectl(args: string[], input?: string) {
    return (await run(["kubectl", "--namespace", NAMESPACE, ...args], { input, env: this.#env })).stdout;
  }

  async list(kind: string): Promise<Manifest[]> {
    return JSON.parse(await this.kubectl(["get", kind, "--output=json"])).items;
  }

  /** A misspelt field or a warning fails it. */
  apply(items: Manifest[], ...options: string[]) {
    const list = JSON.stringify({ apiVersion: "v1", kind: "List", items });
    return this.kubectl(["apply", "--validate=strict", "--warnings-as-errors", ...options, "--filename=-"], list);
  }

  helm(command: string, values: object, chart?: string) {
    return helm(command.split(" "), values, this.#env, chart);
  }

  async #start() {
    const file = (name: string, text: string) => {
      writeFileSync(join(this.#dir, name), text, { mode: 0o600 });
      return join(this.#dir, name);
    };
    const certificates = await certificatesFor("localhost");
    const key = file("tls.key", certificates["tls.key"]);
    const certificate = file("tls.crt", certificates["tls.crt"]);
    const cluster = {
      server: "https://localhost:6443",
      "certificate-authority": file("ca.crt", certificates["ca.crt"]),
    };
    const kubeconfig = {
      apiVersion: "v1",
      kind: "Config",
      clusters: [{ name: "test", cluster }],
      users: [{ name: "test", user: { token: TOKEN } }],
      contexts: [{ name: "test", context: { cluster: "test", user: "test" } }],
      "current-context": "test",
    };
    file("kubeconfig", JSON.stringify(kubeconfig));

    const etcd = flags({
      "data-dir": join(this.#dir, "etcd"),
      "listen-client-urls": ETCD,
      "advertise-client-urls": ETCD,
    });
    await new Daemon(["etcd", ...etcd]).answers(`${ETCD}/health`);
    const apiServer = flags({
      "etcd-servers": ETCD,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "endpoint-reconciler-type": "none",
      "service-cluster-ip-range": "10.0.0.0/24",
      "tls-cert-file": certificate,
      "tls-private-key-file": key,
      "token-auth-file": file("tokens.csv", `${TOKEN},admin,1,system:masters\n`),
      "authorization-mode": "RBAC",
      "kubelet-preferred-address-types": "InternalIP",
      "service-account-issuer": "https://localhost",
      "service-account-key-file": certificate,
      "service-account-signing-key-file": key,
    });
    await new Daemon(["kube-apiserver", ...apiServer]).until(() => this.kubectl(["get", "--raw=/readyz"]));
    const controllers = flags({
      kubeconfig: this.#env.KUBECONFIG,
      "leader-elect": "false",
      "secure-port": "0",
      controllers: CONTROLLERS.join(),
      "horizontal-pod-autoscaler-sync-period": "1s",
    });
    await new Daemon(["kube-controller-manager", ...controllers]).until(() =>
      this.kubectl(["get", "serviceaccount", "default", "--namespace=default"]),
    );
  }
}
