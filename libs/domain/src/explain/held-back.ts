import type { StoredTaskState } from "../records/states.ts";

export interface GraphNode {
  id: string;
  state: StoredTaskState;
  dependents: readonly string[];
}

/** For each of the unfinished tasks that a parked one holds back, however indirectly, the nearest such task. */
export function heldBackBy(unfinished: readonly GraphNode[]): Map<string, string> {
  const nodes = new Map(unfinished.map((node) => [node.id, node]));
  const parkedFor = new Map<string, string>();
  const frontier = unfinished.filter(({ state }) => state === "needs_human").map((node) => ({ node, parked: node.id }));
  for (const { node, parked } of frontier) {
    for (const id of node.dependents) {
      const dependent = nodes.get(id);
      if (dependent === undefined || parkedFor.has(id)) continue;
      parkedFor.set(id, parked);
      frontier.push({ node: dependent, parked });
    }
  }
  return parkedFor;
}
