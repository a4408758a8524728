import { withoutKeys, type Loan, type Spending } from "@laneway/agents";
import { LaneFailure } from "@laneway/domain";
import { KeyProxy, type ProviderRoute } from "@laneway/proxy";
import { messageOf } from "@laneway/runtime";
import { note, type LaneContext } from "../lane.ts";
import type { Undo } from "../network/lane-network.ts";
import { sparingLoopback } from "../network/proxy-variables.ts";
import type { Workbench } from "./workbench.ts";

/** Enough for an agent with subagents. Under a cost limit, this many requests are what one lane can overspend. */
const MOST_REQUESTS_UNDER_A_LIMIT = 8;
const MOST_REQUESTS = 256;
const MOST_TROUBLES_LOGGED = 20;

const PROXY_WAS_BYPASSED =
  "The agent had a placeholder for its key, and did not bring it to Laneway's proxy. If the repository's own settings " +
  "name another address, move that to your own settings, or set LANEWAY_KEY_PROXY=off.";

/** How one run of an agent reaches its providers: through the key proxy, and by itself where that cannot hold its log-in. */
export class AgentAccess {
  readonly #undos: Undo[] = [];
  #proxy: KeyProxy | null = null;

  /** `loan` is what the agent is to be given. */
  private constructor(public loan: Loan) {}

  static async open(bench: Workbench, lent: Loan, spending: Spending): Promise<AgentAccess> {
    const access = new AgentAccess(lent);
    const { blockedHosts } = bench.lane;
    blockedHosts.optional = lent.needs.optionalHosts ?? [];
    access.#undos.push(() => (blockedHosts.optional = []));
    try {
      if (bench.lane.worker.settings.keyProxy) await access.#takeKeys(bench, spending);
      access.#undos.push(await bench.network.allowProviders([...access.loan.providerUrls, ...access.loan.directUrls]));
      return access;
    } catch (error) {
      await access.close();
      throw error;
    }
  }

  get hasRefusedSpending(): boolean {
    return this.#proxy?.hasRefusedSpending ?? false;
  }

  /** A provider that gets a placeholder says that the key is wrong, which would send the user the wrong way. */
  withCause(error: LaneFailure): LaneFailure {
    const { failure } = error;
    if (failure.code !== "agent.auth" || this.#proxy?.wasUsed !== false) return error;
    return new LaneFailure({ ...failure, message: `${failure.message}\n${PROXY_WAS_BYPASSED}` });
  }

  async close(): Promise<void> {
    for (const undo of this.#undos.splice(0)) undo();
    await this.#proxy?.close();
  }

  async #takeKeys({ lane, network }: Workbench, spending: Spending): Promise<void> {
    if (this.loan.providerUrls.length === 0) {
      // Keys that the agent has no use for are still taken away.
      this.loan = withoutKeys(this.loan, ({ baseUrl }) => baseUrl);
      return;
    }
    const proxy = keyProxyFor(lane, this.loan, spending);
    this.#proxy = proxy;
    const { port, close } = await network.listen((socket) => proxy.serve(socket));
    this.#undos.push(close);
    const loan = withoutKeys(this.loan, (route) => `http://127.0.0.1:${port}${addRoute(proxy, route)}`);
    this.loan = { ...loan, lanes: { ...loan.lanes, variables: sparingLoopback(loan.lanes.variables) } };
  }
}

function keyProxyFor(lane: LaneContext, { users }: Loan, spending: Spending): KeyProxy {
  const { assignment, worker, progress, lease } = lane;
  const hasLimit = assignment.settings.limits.cost_usd !== undefined;
  let troubles = 0;
  return new KeyProxy({
    variables: users.variables,
    metrics: worker.proxyMetrics,
    mostAtOnce: hasLimit ? MOST_REQUESTS_UNDER_A_LIMIT : MOST_REQUESTS,
    async maySpend() {
      // Only a scheduler knows what the run's other lanes have spent. Its reply to this lane's spending stops the lane
      // if the budget is gone, and so does its message to every lane when another has spent the last of it.
      if (hasLimit && !lease.signal.aborted) await progress.spendingDelivered();
      return !lease.signal.aborted;
    },
    onSpending: (tokens, model) => spending.metered(tokens, model),
    onTrouble(message) {
      troubles += 1;
      if (troubles <= MOST_TROUBLES_LOGGED) note(lane, `proxy: ${message}`);
    },
  });
}

function addRoute(proxy: KeyProxy, route: ProviderRoute): string {
  try {
    return proxy.addRoute(route);
  } catch (error) {
    const message = `The provider's address ${JSON.stringify(route.baseUrl)}, or the proxy that leads there, cannot be used: ${messageOf(error)}.`;
    throw new LaneFailure({ code: "agent.auth", message });
  }
}
