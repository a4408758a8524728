import type { Failure } from "@laneway/domain";
import type { Blocked } from "@laneway/proxy";
import { note, type LaneContext } from "../lane.ts";
import { listed } from "../reportable.ts";
import { noteOncePerRun, warnOncePerRun } from "../warn-once.ts";

/** A program that tries every host that it can think of must not fill the log, or use up the lane's warnings. */
const MOST_NAMED = 10;
const MOST_IN_A_FAILURE = 5;
const USUAL_PORTS = [80, 443];
const IS_ADDRESS = /^(\[.*|[\d.]+)$/;

/** The failures that may come from any program of the lane. A command's own failure names its hosts itself. */
const MAY_BE_CAUSED = /^(agent\.(failed|no_change|timeout|idle|blocked|auth)|service\.failed|review\.no_verdict)$/;

/** The hosts that one lane was refused, and the words in which people hear of them. */
export class BlockedHosts {
  /** For each entry that would have allowed one, when it was last missed. */
  readonly #missedAt = new Map<string, number>();
  readonly #named = new Set<string>();
  /** Those that the running agent asks by itself and does without. They are named too, but warn nobody. */
  optional: readonly string[] = [];

  /** Tells the lane's log and the run, and returns the same words. */
  record(lane: LaneContext, { host, port, leadsTo }: Blocked): string {
    // An address is proposed with its port, since without one it would open every server of that machine.
    const isPlainName = leadsTo === undefined && !IS_ADDRESS.test(host) && USUAL_PORTS.includes(port);
    const entry = isPlainName ? host : `${leadsTo?.address ?? host}:${port}`;
    const what = leadsTo
      ? `${host}:${port} was blocked, because it leads to the ${leadsTo.kind} address ${leadsTo.address}.`
      : `${host}:${port} was blocked.`;
    const message = `${what} To allow it, add ${entry} to ${listsOf(lane)}.`;

    // The newest come last, and push out the oldest.
    this.#missedAt.delete(entry);
    this.#missedAt.set(entry, performance.now());
    for (const old of [...this.#missedAt.keys()].slice(0, -MOST_NAMED)) this.#missedAt.delete(old);
    if (this.optional.includes(host)) this.#name(lane, noteOncePerRun, `${message} The agent usually does without it.`);
    else this.#name(lane, warnOncePerRun, message);
    return `Laneway: ${message}`;
  }

  /** The run hears of a host once, and so does each lane's log. */
  #name(lane: LaneContext, tellRun: typeof warnOncePerRun, message: string): void {
    if (this.#named.has(message) || this.#named.size >= MOST_NAMED) return;
    this.#named.add(message);
    if (!tellRun(lane, "network.blocked", message)) note(lane, `network.blocked: ${message}`);
  }

  /** Words to follow how a command has failed. Empty if nothing was blocked since `sinceMs`, on the monotonic clock. */
  clause(lane: Pick<LaneContext, "assignment" | "worker">, sinceMs: number): string {
    const entries = [...this.#missedAt].filter(([, at]) => at >= sinceMs).map(([entry]) => entry);
    if (entries.length === 0) return "";
    const them = entries.length === 1 ? "it" : "them";
    return ` (network.blocked: ${listed(entries, MOST_IN_A_FAILURE)}; to allow ${them}, add ${them} to ${listsOf(lane)})`;
  }

  explain(lane: Pick<LaneContext, "assignment" | "worker">, failure: Failure): Failure {
    const clause = MAY_BE_CAUSED.test(failure.code) ? this.clause(lane, 0) : "";
    return { ...failure, message: failure.message + clause };
  }
}

function listsOf({ assignment, worker }: Pick<LaneContext, "assignment" | "worker">): string {
  const lists = [
    ...(assignment.settings.confine ? ["the plan's confine.hosts"] : []),
    ...(worker.settings.confineHosts ? ["the workers' LANEWAY_CONFINE_HOSTS"] : []),
  ];
  return lists.join(" and ");
}
