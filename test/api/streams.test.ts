import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ACCEPT, ADMIN_TOKEN, query, refine, Stack, task, until } from "../kit/index.ts";
import { Caller, eventsIn } from "./caller.ts";

/** Reads a live stream until it holds `wanted`, and hangs up. */
async function readUntil(response, wanted) {
  let seen = "";
  for await (const part of response.body.pipeThrough(new TextDecoderStream())) {
    seen += part;
    if (eventsIn(seen).some(({ data }) => JSON.stringify(data).includes(wanted))) break;
  }
  return eventsIn(seen);
}

test("events and a log that begin on one replica resume on another without a gap", async () => {
  const stack = await Stack.start();
  const first = Caller.at(stack);
  const second = new Caller((await stack.start("gateway")).url);
  stack.agent.on("build", "echo before the move; signal started; await go; echo after the move; deliver");
  const run = await stack.submit({ tasks: [task("a")] });
  await stack.agent.signalled("started");
  const lane = (await stack.client.lanes(run, "a"))[0].id;
  const live = { accept: "text/event-stream" };

  const events = await readUntil(await first.fetch("followEvents", { run }), "task.building");
  const log = await readUntil(await first.fetch("getLog", { run, lane, headers: live }), "before the move");
  await stack.service("gateway").stop();
  const resume = (name, seen) =>
    second.fetch(name, { run, lane, headers: { ...live, "last-event-id": String(seen.at(-1).id) } });
  const [moreEvents, moreLog] = await Promise.all([resume("followEvents", events), resume("getLog", log)]);
  stack.agent.signal("go");
  events.push(...eventsIn(await moreEvents.text()));
  log.push(...eventsIn(await moreLog.text()));

  const { last_event } = await second.ok("getRun", { run });
  expect(events.map(({ id }) => id)).toEqual(Array.from({ length: last_event }, (_, index) => index + 1));
  expect(events.at(-1).data.type).toBe("run.done");
  expect(log.map(({ data }) => data).join("")).toBe(await second.ok("getLog", { run, lane }));
  expect(log.map(({ data }) => data).join("")).toContain("before the move\nafter the move\n");
});

test("the gateway reads no further ahead than a slow reader's socket holds", async () => {
  const stack = await Stack.start({ services: ["scheduler"] });
  const run = await stack.submit({ tasks: [task("a")] });
  const { id: lane } = await until(async () => (await stack.client.lanes(run))[0]);
  const sql = (statement) => query(stack.databaseUrl, statement, [lane]);
  await sql("INSERT INTO lane_output SELECT $1, 'log', n, repeat('a', 65536) FROM generate_series(1, 1000) AS n");

  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const [slow] = await once(get(`${stack.gatewayUrl}/v1/runs/${run}/lanes/${lane}/log`, { headers }), "response");
  // A second reader takes all 64 MiB meanwhile, which gives the first as long to be served.
  expect((await stack.client.log(run, lane)).length).toBe(1000 * 65536);
  await sql("UPDATE lane_output SET text = 'b' WHERE lane_id = $1");

  // Whatever the gateway had fetched for the slow reader is still the old text.
  const received = await text(slow);
  const fetchedAhead = received.indexOf("b") / 65536;
  expect(fetchedAhead).toBeGreaterThan(0);
  expect(fetchedAhead).toBeLessThan(300);
  expect(received.length).toBe(fetchedAhead * 65536 + (1000 - fetchedAhead));
});

test("keeps each round's diff, findings and check output", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", 'deliver "round $LANEWAY_ROUND"');
  stack.agent.on("review", `if [ "$LANEWAY_ROUND" = 2 ]; then ${refine("Name it better")}; else ${ACCEPT}; fi`);
  const check = "! grep -q 'round 1' a.txt || grep -q 'round 2' a.txt || { echo too short; exit 1; }";
  const { id: run } = await stack.run({ tasks: [task("a", { checks: [check] })] });
  const admin = Caller.at(stack);

  expect(await admin.ok("getTask", { run, task: "a" })).toMatchObject({
    outcome: "landed",
    prompt: "Do a.",
    scope: ["a.txt"],
    checks: [check],
    feedback: [
      { round: 1, code: "check.failed", output: expect.stringContaining("too short") },
      { round: 2, code: "review.rejected", findings: [{ message: "Name it better" }] },
    ],
  });
  const added = async (asOf) => (await admin.ok("getDiff", { run, task: "a", query: asOf })).match(/^\+round \d/gm);
  expect(await added({ round: 1 })).toEqual(["+round 1"]);
  expect(await added({})).toEqual(["+round 1", "+round 2", "+round 3"]);
  expect(await admin.outcome("getDiff", { run, task: "a", query: { round: 4 } })).toBe("404 round.not_found");
});

test("an id that could not be a run's or a lane's reaches neither NATS nor Postgres", async () => {
  const stack = await Stack.start({ services: [] });
  const admin = Caller.at(stack);
  const run = await stack.submit({ tasks: [task("a..b")] });
  const headers = { accept: "text/event-stream" };

  for (const id of ["a..b", "a.", "a.*", "a%20b", "a%00"]) {
    expect(await admin.outcome("followEvents", { run: id }), id).toBe("422 request.invalid");
    expect(await admin.outcome("getLog", { run, lane: id, headers }), id).toBe("422 request.invalid");
  }
  expect(await admin.outcome("followEvents", { run: "nosuchrun" })).toBe("404 run.not_found");
  expect(await admin.outcome("followEvents", { run, headers: { "last-event-id": "x" } })).toBe("422 request.invalid");
  expect(await admin.outcome("getTask", { run, task: "a..b" })).toBe("200");
});
