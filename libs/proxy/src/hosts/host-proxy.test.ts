import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { parseHostPattern } from "@laneway/domain";
import { expect, onTestFinished, test } from "vitest";
import { ProxyMetrics } from "../metrics.ts";
import { serveHttp, serveSockets } from "../testing/servers.ts";
import { HostFilter, type Blocked } from "./host-filter.ts";
import { HostProxy } from "./host-proxy.ts";

/** Every name resolves to loopback, where the test's own servers are. */
async function startProxy(entries: string[], variables = {}) {
  const blocked: Blocked[] = [];
  const patterns = entries.map((entry) => parseHostPattern(entry)!);
  const proxy = new HostProxy({
    filter: new HostFilter(patterns, async () => [{ address: "127.0.0.1", family: 4 }]),
    variables,
    metrics: new ProxyMetrics("test"),
    onBlocked: (each) => `Blocked number ${blocked.push(each)}.`,
  });
  onTestFinished(() => proxy.close());
  const port = await serveSockets((socket) => proxy.serve(socket));
  const send = (...heads: string[]) => {
    const socket = connect(port, "127.0.0.1");
    socket.write(heads.map((head) => `${head} HTTP/1.1\r\nHost: any\r\nConnection: close\r\n\r\n`).join(""));
    return text(socket);
  };
  return { proxy, send, blocked };
}

test("a listed name is reached at the address that was judged, by a request or a tunnel", async () => {
  const port = await serveHttp(({ url }, response) => response.end(`asked for ${url}`));
  const { send, blocked } = await startProxy(["registry.test", "127.0.0.1"]);

  expect(await send(`GET http://REGISTRY.test.:${port}/a`)).toContain("asked for /a");
  expect(await send(`CONNECT registry.test:${port}`, "GET /b")).toMatch(/^HTTP\/1.1 200[^]*asked for \/b$/);
  expect(await send(`CONNECT other.test:${port}`)).toMatch(/^HTTP\/1.1 403[^]*Blocked number 1/);
  expect(blocked).toEqual([{ host: "other.test", port }]);
});

test("no spelling of an address gets past the list, and no bad request brings the proxy down", async () => {
  let hits = 0;
  const port = await serveHttp((_request, response) => response.end(`hit ${(hits += 1)}`));
  const { send } = await startProxy(["registry.test", `127.0.0.2:${port}`]);

  for (const host of [
    "registry.test",
    "127.1",
    "0x7f000001",
    "2130706433",
    "[::ffff:127.0.0.1]",
    "127.0.0.2@127.0.0.1",
  ]) {
    expect(await send(`CONNECT ${host}:${port}`)).toMatch(/^HTTP\/1.1 403/);
    expect(await send(`GET http://${host}:${port}/`)).toMatch(/^HTTP\/1.1 40[03]/);
  }
  const withBrokenLogIn = [`http://%zz@127.0.0.2:${port}/`, `http:///%zz@127.0.0.2:${port}/`];
  for (const head of [...withBrokenLogIn.map((url) => `GET ${url}`), "GET /", "CONNECT :1", "CONNECT a%00b:1", "?"])
    expect(await send(head)).toMatch(/^HTTP\/1.1 400/);
  expect(hits).toBe(0);
});

test("a company's proxy carries what is listed, unless NO_PROXY excepts it", async () => {
  const port = await serveHttp((_request, response) => response.end("directly"));
  const upstream = await serveHttp(({ headers }, response) => response.end(`as ${headers["proxy-authorization"]}`));
  const variables = { HTTP_PROXY: `http://me:secret@127.0.0.1:${upstream}`, no_proxy: "10.0.0.0/8, .inner.test" };
  const { send } = await startProxy(["outer.test", "*.inner.test", "127.0.0.1"], variables);

  expect(await send(`GET http://outer.test:${port}/`)).toContain(`as Basic ${btoa("me:secret")}`);
  expect(await send(`GET http://git.inner.test:${port}/`)).toContain("directly");
  expect(await send(`GET http://other.test:${port}/`)).toMatch(/^HTTP\/1.1 403/);
});

test("any protocol is carried to a listed port, and its answer outlasts the end of the question", async () => {
  const port = await serveSockets((socket) => {
    let question = "";
    socket.on("data", (chunk) => (question += String(chunk))).on("end", () => socket.end(question.toUpperCase()));
  });
  const { proxy } = await startProxy([`127.0.0.1:${port}`]);
  const passage = await serveSockets((socket) => void proxy.carry(socket, { host: "127.0.0.1", port }));

  expect(await text(connect(passage, "127.0.0.1").end("ping"))).toBe("PING");
});
