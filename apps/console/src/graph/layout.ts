import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { Edge } from "./focus.ts";

export const NODE = { width: 236, height: 58 };

export interface Layout {
  width: number;
  height: number;
  /** Each node's top left corner. */
  corners: Map<string, Point>;
  curves: (Edge & { path: string })[];
}

/** Level at every point, so that an edge leaves and meets its nodes squarely. */
function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      return last ? `C${(last.x + x) / 2},${last.y} ${(last.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
    })
    .join("");
}

export function layOut(ids: string[], edges: Edge[]): Layout {
  // dagre keeps nodes in plain objects, where a task called `constructor` would be taken for something else.
  const key = (id: string): string => `task:${id}`;
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  // This ranker puts a node as late as it can go. Given the edges backwards, it puts a task as early as it can start.
  graph.setGraph({ ranker: "longest-path", rankdir: "RL", nodesep: 14, ranksep: 70, edgesep: 14 });
  for (const id of ids) graph.setNode(key(id), { ...NODE });
  for (const { from, to } of edges) graph.setEdge(key(to), key(from), {});
  layout(graph);

  function cornerOf(id: string): Point {
    const { x = 0, y = 0 } = graph.node(key(id));
    return { x: x - NODE.width / 2, y: y - NODE.height / 2 };
  }

  function pathOf({ from, to }: Edge): string {
    const [start, end] = [cornerOf(from), cornerOf(to)];
    // dagre gives a point in each gap between columns and one in each column. The edge runs straight through the columns.
    const crossings = (graph.edge(key(to), key(from)).points ?? [])
      .toReversed()
      .slice(1, -1)
      .filter((_, index) => index % 2 === 1);
    return curveThrough([
      { x: start.x + NODE.width, y: start.y + NODE.height / 2 },
      ...crossings.flatMap(({ x, y }) => [
        { x: x - NODE.width / 2, y },
        { x: x + NODE.width / 2, y },
      ]),
      { x: end.x, y: end.y + NODE.height / 2 },
    ]);
  }

  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    corners: new Map(ids.map((id) => [id, cornerOf(id)])),
    curves: edges.map((edge) => ({ ...edge, path: pathOf(edge) })),
  };
}
