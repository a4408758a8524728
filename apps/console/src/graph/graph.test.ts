import { expect, test } from "vitest";
import { edgesAmong, inFocus, MOST_EDGES, MOST_NODES } from "./focus.ts";
import { layOut } from "./layout.ts";

const task = (id, depends_on = [], state = "pending") => ({ id, depends_on, state, parent: null });

test("a large run is cut down to what is at work, and its neighbours", () => {
  const chain = Array.from({ length: 5000 }, (_, n) => task(`t${n}`, [`t${n - 1}`], n < 4000 ? "done" : "pending"));
  chain[4000].state = "building";
  chain[4999].state = "needs_human";
  const ids = inFocus(chain).map(({ id }) => id);
  expect(ids).toHaveLength(MOST_NODES);
  expect([...ids.slice(0, 3), ...ids.slice(-2)]).toEqual(["t3999", "t4000", "t4001", "t4998", "t4999"]);
});

test("a dense graph is cut down to as many edges as are quick to lay out", () => {
  const tasks = [];
  for (let n = 0; n < 60; n += 1)
    tasks.push(
      task(
        `t${n}`,
        tasks.map(({ id }) => id),
      ),
    );
  const { length } = edgesAmong(inFocus(tasks));
  expect(length).toBeLessThanOrEqual(MOST_EDGES);
  expect(length).toBeGreaterThan(MOST_EDGES - 60);
});

test("a task lies to the right of its dependencies and its parts, whatever it is called", () => {
  const tasks = [task("constructor"), { ...task("part", ["constructor"]), parent: "toString" }, task("toString")];
  const { corners } = layOut(
    tasks.map(({ id }) => id),
    edgesAmong(tasks),
  );
  const [first, second, third] = tasks.map(({ id }) => corners.get(id).x);
  expect([first < second, second < third]).toEqual([true, true]);
});
