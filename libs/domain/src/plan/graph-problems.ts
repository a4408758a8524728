import { findCycle } from "./cycle.ts";
import { nearest } from "./nearest.ts";
import type { Problem } from "./problem.ts";
import { taskIdSchema } from "./task-schema.ts";
import { isMapping } from "./shape.ts";
import { quoted } from "./text.ts";

// Each suggestion and each cycle costs a pass over the whole plan.
const MAX_SUGGESTIONS = 20;
const MAX_CYCLES = 10;
const MAX_CYCLE_SHOWN = 40;

interface Node {
  index: number;
  id: string;
  dependsOn: unknown[];
}

function isId(value: unknown): value is string {
  return taskIdSchema.safeParse(value).success;
}

function nodesOf(tasks: readonly unknown[]): Node[] {
  return tasks.flatMap((task, index) => {
    if (!isMapping(task) || !isId(task.id)) return [];
    return { index, id: task.id, dependsOn: Array.isArray(task.depends_on) ? task.depends_on : [] };
  });
}

function unknownDependencies(nodes: readonly Node[], known: ReadonlySet<string>): Problem[] {
  const problems: Problem[] = [];
  for (const { index, id, dependsOn } of nodes) {
    for (const [position, dependency] of dependsOn.entries()) {
      if (known.has(dependency as string) || !isId(dependency)) continue;
      const others = problems.length < MAX_SUGGESTIONS ? [...known].filter((other) => other !== id) : [];
      const match = nearest(dependency, others);
      problems.push({
        path: ["tasks", index, "depends_on", position],
        message: `task ${quoted(id)} depends on ${quoted(dependency)}, which is not a task`,
        fix: match ? `Did you mean ${match}?` : "Add that task, or remove the dependency.",
      });
    }
  }
  return problems;
}

function cycles(byId: ReadonlyMap<string, Node>): Problem[] {
  const edges = new Map([...byId].map(([id, node]) => [id, node.dependsOn.filter((each) => typeof each === "string")]));
  const problems: Problem[] = [];
  while (problems.length < MAX_CYCLES) {
    const cycle = findCycle(edges.keys(), (id) => edges.get(id) ?? []);
    const first = cycle?.[0] === undefined ? undefined : byId.get(cycle[0]);
    if (!cycle || !first) break;
    const shown = cycle.length > MAX_CYCLE_SHOWN ? [...cycle.slice(0, 10), "…", ...cycle.slice(-10)] : cycle;
    problems.push({
      path: ["tasks", first.index, "depends_on", first.dependsOn.indexOf(cycle[1])],
      message: `the dependencies form a cycle: ${shown.join(" -> ")}`,
      fix: "Remove one of these dependencies.",
    });
    for (const id of cycle) edges.delete(id);
  }
  return problems;
}

/** Works on tasks that the schema may have refused, so that both kinds of mistake are reported together. */
export function graphProblems(tasks: readonly unknown[], existing: ReadonlySet<string>): Problem[] {
  const nodes = nodesOf(tasks);
  const byId = new Map<string, Node>();
  const duplicates: Problem[] = [];
  for (const node of nodes) {
    const earlier = byId.get(node.id);
    if (!earlier && !existing.has(node.id)) {
      byId.set(node.id, node);
      continue;
    }
    duplicates.push({
      path: ["tasks", node.index, "id"],
      message: `the id ${quoted(node.id)} is already used by ${earlier ? `tasks[${earlier.index}]` : "a task of the run"}`,
      fix: "Give each task an id of its own.",
    });
  }
  return [...duplicates, ...unknownDependencies(nodes, new Set([...byId.keys(), ...existing])), ...cycles(byId)];
}
