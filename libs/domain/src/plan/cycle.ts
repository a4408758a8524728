/**
 * One cycle, as a path that ends where it starts (`a, b, a`), or null. It keeps its own stack, as a chain may be as
 * long as the plan.
 */
export function findCycle(ids: Iterable<string>, edgesOf: (id: string) => readonly string[]): string[] | null {
  const visited = new Map<string, "on path" | "cleared">();
  const path: { id: string; edges: Iterator<string> }[] = [];
  const enter = (id: string): void => {
    visited.set(id, "on path");
    path.push({ id, edges: edgesOf(id).values() });
  };
  for (const start of ids) {
    if (!visited.has(start)) enter(start);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const edge = step.edges.next();
      if (edge.done) {
        visited.set(step.id, "cleared");
        path.pop();
      } else if (visited.get(edge.value) === "on path") {
        const trail = path.map(({ id }) => id);
        return [...trail.slice(trail.indexOf(edge.value)), edge.value];
      } else if (!visited.has(edge.value)) enter(edge.value);
    }
  }
  return null;
}
