import { expect, test } from "vitest";
import { withEvents } from "./with-events.ts";

test("applies the task events that came after the report, and no others", () => {
  const tasks = [
    { id: "a", state: "landing" },
    { id: "b", state: "reviewing" },
  ];
  const {
    tasks: [a, b],
    progress,
  } = withEvents({ tasks, last_event: 5 }, [
    { id: 5, type: "task.building", task: "b" },
    { id: 6, type: "task.done", task: "a" },
    { id: 7, type: "lane.ended", task: "b" },
  ]);
  expect([a.state, b.state]).toEqual(["done", "reviewing"]);
  expect(progress).toEqual({ total: 2, done: 1, in_flight: 1, needs_human: 0 });
});
