import { expect, test } from "vitest";
import { query, Stack, task, until } from "../kit/index.ts";
import { Caller } from "./caller.ts";

const routine = (id) => task(id, { risk: "routine" });

test("runs that were stored with no scheduler start in turn: by priority, then first in, first out", async () => {
  const stack = await Stack.start({ services: [], env: { LANEWAY_MAX_ACTIVE_RUNS: "1" } });
  const admin = Caller.at(stack);
  const ids = {};
  for (const [title, priority] of Object.entries({ late: 9, first: 3, second: 3, urgent: 1, promoted: 9 })) {
    const body = stack.plan({ title, target: `laneway/${title}`, tasks: [routine("a")] });
    ids[title] = (await admin.ok("submitRun", { body, query: { priority } })).id;
  }
  await admin.ok("changeRun", { run: ids.promoted, body: { priority: 2 } });
  await stack.start("scheduler");

  const order = [];
  while (order.length < 5) {
    const active = await until(async () => {
      const { items } = await admin.ok("listRuns", { query: { state: "active" } });
      return items.length > 0 && items;
    });
    order.push(active.map(({ title }) => title).join());
    await admin.ok("cancelRun", { run: active[0].id });
  }
  expect(order).toEqual(["urgent", "promoted", "first", "second", "late"]);
});

test("one run at a time is active on a target, and the queue passes over those that wait for it", async () => {
  const stack = await Stack.start({ services: ["scheduler"] });
  const holder = await stack.submit({ tasks: [routine("a")] });
  const waiter = await stack.submit({ repo: `file://${stack.repo.url}/`, tasks: [routine("b")] });
  const other = await stack.submit({ target: "laneway/other", tasks: [routine("c")] });

  await stack.when(other, ({ state }) => state === "active");
  expect(await stack.client.run(waiter)).toMatchObject({ state: "queued", reason: { code: "target.busy" } });
  await stack.client.pause(holder);
  await stack.when(waiter, ({ state }) => state === "active");
});

test("a run of 1,000 tasks does not starve a run of three", async () => {
  const stack = await Stack.start({ env: { LANEWAY_SLOTS: "2" } });
  stack.agent.on("build", "signal started; await go; deliver");
  const tasks = Array.from({ length: 1000 }, (_, index) => routine(`big${index}`));
  const big = await stack.submit({ parallel: 1000, tasks });
  await stack.agent.signalled("started");
  const small = await stack.submit({ target: "laneway/small", tasks: ["a", "b", "c"].map(routine) });
  await stack.when(small, ({ progress }) => progress.in_flight === 3);
  stack.agent.signal("go");

  expect((await stack.rest(small)).state).toBe("done");
  await stack.client.cancel(big);
  const [{ ahead }] = await query(
    stack.databaseUrl,
    `SELECT count(*)::integer AS ahead FROM lanes WHERE run_id = $1 AND kind = 'build'
       AND claimed_at < (SELECT max(claimed_at) FROM lanes WHERE run_id = $2 AND kind = 'build')`,
    [big, small],
  );
  // With one of the two slots each, the big run gets about as many turns as the small one.
  expect(ahead).toBeLessThan(30);
});
