import { inboxPrefix, subjects, type StationAddress } from "@laneway/bus";
import { stationSchema } from "@laneway/domain";
import { connect, Events } from "nats";
import { expect, onTestFinished, test } from "vitest";
import { lanesOf, task, until } from "../kit/index.ts";
import { find } from "./chart.ts";
import { Installation, passwordOf } from "./installation.ts";

// One name starts with the other, which a careless wildcard would let through.
const POOLS = ["web", "web-2"];
const posts: StationAddress[] = POOLS.flatMap((pool) => stationSchema.options.map((station) => ({ pool, station })));
const inbox = (service: string, pool: string) => `${inboxPrefix(service, pool)}.a.b`;
const requests = (at: StationAddress[]) => at.map((post) => subjects.request(post, "claim"));
const notices = (at: StationAddress[]) =>
  at.flatMap((post) => [subjects.startable(post, "build"), subjects.stop(post)]);
const inboxes = POOLS.flatMap((pool) => [inbox("lane-worker", pool), inbox("reviewer", pool)]);
const feeds = [subjects.events("run"), subjects.log("lane")];
const SUBJECTS = [...requests(posts), ...notices(posts), ...inboxes, ...feeds, subjects.wake, "$SYS.REQ.SERVER.PING"];

async function logIn(user: string, options: object = {}) {
  const connection = await connect({ servers: "laneway-nats:4222", user, pass: passwordOf(user), ...options });
  onTestFinished(() => connection.close());
  const denied: string[] = [];
  void (async () => {
    for await (const { type, permissionContext } of connection.status())
      if (type === Events.Error) denied.push(`${permissionContext?.operation} ${permissionContext?.subject}`);
  })();
  /** The server answers in order, so each refusal has arrived by the time of its pong. */
  const settle = () => connection.flush().then(() => new Promise(setImmediate));
  return { connection, denied, settle };
}

async function startBus() {
  const site = new Installation();
  await site.render({ pools: { default: null, ...Object.fromEntries(POOLS.map((pool) => [pool, {}])) } });
  await site.scale("nats", 1);
}

async function rightsOf(user: string) {
  const { connection, denied, settle } = await logIn(user);
  const wildcards = [">", "_INBOX.>", "laneway.pool.*.build.stop", "laneway.pool.web.*.stop"];
  for (const subject of SUBJECTS) connection.publish(subject);
  for (const subject of [...SUBJECTS, ...wildcards]) connection.subscribe(subject);
  await settle();
  return {
    publish: SUBJECTS.filter((subject) => !denied.includes(`publish ${subject}`)),
    subscribe: [...SUBJECTS, ...wildcards].filter((subject) => !denied.includes(`subscription ${subject}`)),
  };
}

test("each user can use its own subjects and replies, and nothing else", async () => {
  await startBus();
  expect(await rightsOf("gateway")).toEqual({ publish: [subjects.wake], subscribe: feeds });
  expect(await rightsOf("scheduler")).toEqual({
    publish: [...notices(posts), ...inboxes, ...feeds],
    subscribe: [...requests(posts), subjects.wake],
  });
  for (const pool of POOLS) {
    for (const service of ["lane-worker", "reviewer"]) {
      const own = posts.filter((post) => post.pool === pool && (post.station === "build") === (service !== "reviewer"));
      expect(await rightsOf(`${service}-${pool}`)).toEqual({
        publish: requests(own),
        subscribe: [...notices(own), inbox(service, pool)],
      });
    }
  }
});

test("nobody gets in without a user's own password", async () => {
  await startBus();
  await expect(connect({ servers: "laneway-nats:4222" })).rejects.toThrow("Authorization Violation");
  await expect(logIn("reviewer-web", { pass: passwordOf("lane-worker-web") })).rejects.toThrow(
    "Authorization Violation",
  );
});

test("an external server can include the same users in an account", async () => {
  const site = new Installation();
  await site.render({ nats: { bundled: false, url: "nats://laneway-nats" } });
  const users = ["gateway", "scheduler", "lane-worker-default", "reviewer-default"];
  const variableOf = (user: string) => `NATS_${user.toUpperCase().replaceAll("-", "_")}`;
  const files = {
    ...find(site.manifests, "ConfigMap", "nats").data,
    "own.conf": "accounts { LANEWAY {\n include ./users.conf\n} }",
  };
  const { daemon, address } = site.node.start({
    image: "nats:own",
    args: ["--config", "/etc/own/own.conf"],
    env: Object.fromEntries(users.map((user) => [variableOf(user), `'${passwordOf(user)}'`])),
    mounts: { "/etc/own": files },
  });
  site.node.name("laneway-nats", address);
  await daemon.until(async () => daemon.output.includes("Server is ready"));
  expect(await rightsOf("gateway")).toEqual({ publish: [subjects.wake], subscribe: feeds });
});

test("a lane-worker's user cannot claim a review that is waiting, and the reviewer's can", async () => {
  const site = await Installation.start({ scheduler: { replicas: 1 } });
  site.agent.on("build", "signal building; await go; deliver");
  const run = await site.submit({ tasks: [task("a")] });
  await site.agent.signalled("building");
  await site.scale("reviewer", 0);
  site.agent.signal("go");
  await until(async () => (await lanesOf(site, run, "review")).length > 0);

  const claim = async (service: string, station: StationAddress["station"]) => {
    const { connection } = await logIn(`${service}-default`, { inboxPrefix: inboxPrefix(service, "default") });
    const body = JSON.stringify({ token: `a-token-of-a-${service}`, worker: service, kinds: ["review"] });
    const subject = subjects.request({ pool: "default", station }, "claim");
    return (await connection.request(subject, body, { timeout: 30_000 })).json();
  };
  await expect(claim("lane-worker", "review")).rejects.toThrow("Permissions Violation");
  expect(await claim("lane-worker", "build")).toEqual({ value: { status: "none" } });
  expect(await claim("reviewer", "review")).toMatchObject({ value: { assignment: { kind: "review" } } });
});
