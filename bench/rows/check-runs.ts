import { expect } from "vitest";
import { crowdTheGate } from "../../test/kit/index.ts";
import type { Figure } from "../figures.ts";
import { startCluster } from "../runs.ts";

const TASKS = 32;

export async function checkRuns(): Promise<Figure[]> {
  const cluster = await startCluster({ env: { LANEWAY_SLOTS: String(TASKS) } });
  const { checkedTrees } = await crowdTheGate(cluster, TASKS, 20, { parallel: 1 });
  expect(cluster.repo.landed()).toHaveLength(TASKS - 1);
  return [{ name: "Check runs", value: checkedTrees.length }];
}
