import { coversHost, LaneFailure, parseHostPattern, type Confine, type HostPattern } from "@laneway/domain";
import { whyNoPrivateNetwork, type Sandbox } from "@laneway/process";
import type { LaneContext } from "../lane.ts";
import { listed } from "../reportable.ts";

type Lane = Pick<LaneContext, "assignment" | "worker">;

/** What a lane is confined to, by its plan or by its pool. Undefined for a lane that shares the machine's network. */
export function confinementOf({ assignment, worker }: Lane): Confine | undefined {
  const { confineHosts } = worker.settings;
  return assignment.settings.confine ?? (confineHosts && { hosts: [...confineHosts] });
}

export function patternsOf(entries: readonly string[] = []): HostPattern[] {
  return entries.flatMap((entry) => parseHostPattern(entry) ?? []);
}

/** The plan's `env`, as far as it may say where keys and connections go. In a confined pool that is the operator's to say. */
export function planNetworkEnv({ assignment, worker }: Lane): Readonly<Record<string, string>> {
  return worker.settings.confineHosts ? {} : assignment.settings.env;
}

const provenSandboxes = new WeakSet<Sandbox>();

/** Why this worker cannot confine a lane, or null if it can. Only a yes is remembered. */
export async function whyUnconfinable(sandbox: Sandbox): Promise<string | null> {
  const why = provenSandboxes.has(sandbox) ? null : await whyNoPrivateNetwork(sandbox);
  if (why === null) provenSandboxes.add(sandbox);
  return why;
}

/** Throws unless the lane is unconfined, or can be confined as its plan and its pool say. */
export async function requireConfinable(lane: Lane): Promise<void> {
  const confine = confinementOf(lane);
  if (confine === undefined) return;
  const why = await whyUnconfinable(lane.worker.sandbox);
  if (why !== null)
    throw new LaneFailure({
      code: "sandbox.unavailable",
      message: `The plan has \`confine\`, but on ${lane.worker.name} ${why}.`,
    });

  const { confineHosts, pool } = lane.worker.settings;
  if (confineHosts === undefined) return;
  const allowed = patternsOf(confineHosts);
  const isAllowed = (wanted: HostPattern): boolean => allowed.some((each) => coversHost(each, wanted));
  const beyond = (confine.hosts ?? []).filter((entry) => !patternsOf([entry]).every(isAllowed));
  if (beyond.length === 0) return;
  throw new LaneFailure({
    code: "network.blocked",
    message: `The plan's confine.hosts has ${listed(beyond)}, but the pool ${pool} allows ${listed(confineHosts) || "no host"}.`,
  });
}
