import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { flags, type ControlPlane } from "../control-plane.ts";
import { Daemon } from "../daemon.ts";
import { run, TOOLS } from "../programs.ts";
import { IMAGES } from "./archives.ts";

/** As furnish.sh sets it. Pods reach the test's servers here. */
export const NODE_ADDRESS = "192.0.2.1";
export const SECCOMP_PROFILES = "/var/lib/kubelet/seccomp";

const SETTINGS = "/run/node";
const SOCKET = "/run/containerd/containerd.sock";
const POD_ADDRESSES = "10.1.0.0/24";

function file(name: string, content: string | object) {
  writeFileSync(join(SETTINGS, name), typeof content === "string" ? content : JSON.stringify(content));
  return join(SETTINGS, name);
}

/** containerd, a kubelet, kube-proxy, a scheduler and CoreDNS, with room for two persistent volumes. */
export async function joinNode(plane: ControlPlane, archives: string[]) {
  // These take over the machine's network, cgroups and folders, so they must only ever see those of the fence.
  if (process.env.HOME?.includes("/laneway-node-") !== true) throw new Error("Run this through: pnpm test:deploy node");
  mkdirSync(SETTINGS);
  writeFileSync("/proc/sys/net/ipv4/ip_forward", "1");
  const { kubeconfig } = plane;

  await startContainerd([IMAGES.standIns.archive, ...archives]);
  const corefile = `.:53 {\n bind ${NODE_ADDRESS}\n kubernetes cluster.local {\n  kubeconfig ${kubeconfig}\n }\n}\n`;
  new Daemon(["coredns", "-conf", file("Corefile", corefile)]);
  new Daemon(["kube-scheduler", ...flags({ kubeconfig, "leader-elect": "false", "secure-port": "0" })]);
  const proxy = { "proxy-mode": "iptables", "conntrack-max-per-core": "0", "oom-score-adj": "0" };
  new Daemon(["kube-proxy", ...flags({ kubeconfig, ...proxy, "cluster-cidr": POD_ADDRESSES })]);

  const kubelet = new Daemon(["kubelet", ...flags({ kubeconfig, config: kubeletSettings(), "node-ip": NODE_ADDRESS })]);
  await kubelet.until(async () => {
    const [node] = await plane.list("nodes");
    return node.status.conditions.some(({ type, status }) => type === "Ready" && status === "True");
  });
  await addStorage(plane);
}

async function startContainerd(archives: string[]) {
  const ipam = { type: "host-local", subnet: POD_ADDRESSES, routes: [{ dst: "0.0.0.0/0" }] };
  file("pods.conflist", { cniVersion: "0.4.0", name: "pods", plugins: [{ type: "ptp", ipam }] });
  const settings = `version = 2
    [plugins."io.containerd.grpc.v1.cri"]
    sandbox_image = "${IMAGES.standIns.name}"
    restrict_oom_score_adj = true
    disable_apparmor = true
    disable_hugetlb_controller = true
    cni = { bin_dir = "${TOOLS}/debian/usr/lib/cni", conf_dir = "${SETTINGS}" }`;
  await new Daemon(["containerd", "--config", file("containerd.toml", settings)]).until(() => run(["ctr", "version"]));
  for (const archive of archives) await run(["ctr", "--namespace", "k8s.io", "images", "import", archive]);
}

function kubeletSettings() {
  return file("kubelet.yaml", {
    apiVersion: "kubelet.config.k8s.io/v1beta1",
    kind: "KubeletConfiguration",
    containerRuntimeEndpoint: `unix://${SOCKET}`,
    cgroupDriver: "cgroupfs",
    failCgroupV1: false,
    failSwapOn: false,
    oomScoreAdj: 0,
    resolvConf: "",
    clusterDNS: [NODE_ADDRESS],
    clusterDomain: "cluster.local",
    // Only this test can reach it.
    authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
    authorization: { mode: "AlwaysAllow" },
    // However full the machine's disk is, the node keeps its pods and its images.
    evictionHard: { "memory.available": "100Mi" },
    imageGCHighThresholdPercent: 100,
  });
}

function addStorage(plane: ControlPlane) {
  const annotations = { "storageclass.kubernetes.io/is-default-class": "true" };
  const onNode = { matchExpressions: [{ key: "kubernetes.io/hostname", operator: "Exists" }] };
  const volumes = ["first", "second", "third"].map((name) => {
    const path = `/var/lib/volumes/${name}`;
    mkdirSync(path, { recursive: true });
    const place = { local: { path }, nodeAffinity: { required: { nodeSelectorTerms: [onNode] } } };
    const spec = { storageClassName: "local", capacity: { storage: "20Gi" }, accessModes: ["ReadWriteOnce"], ...place };
    return { apiVersion: "v1", kind: "PersistentVolume", metadata: { name }, spec };
  });
  const provisioner = "kubernetes.io/no-provisioner";
  const local = {
    apiVersion: "storage.k8s.io/v1",
    kind: "StorageClass",
    metadata: { name: "local", annotations },
    provisioner,
  };
  return plane.apply([local, ...volumes]);
}
