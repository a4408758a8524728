import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import type { RequestListener, ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Tokens } from "@laneway/domain";
import { Server as CompanyProxy } from "proxy-chain";
import { expect, onTestFinished, test, vi } from "vitest";
import { ProxyMetrics } from "../metrics.ts";
import { listen, serveHttp, serveSockets } from "../testing/servers.ts";
import { KeyProxy, type KeyProxyOptions } from "./key-proxy.ts";

const KEY = "sk-the-real-key";
const PLACEHOLDER = { "x-api-key": "placeholder" };
const USAGE = 'data: {"usage":{"input_tokens":7,"output_tokens":3}}\n\n';

async function startProxy(provider: RequestListener | string, options: Partial<KeyProxyOptions> = {}) {
  const baseUrl = typeof provider === "string" ? provider : `http://127.0.0.1:${await serveHttp(provider)}/api/`;
  const spent: Tokens[] = [];
  const troubles: string[] = [];
  const proxy = new KeyProxy({
    variables: {},
    metrics: new ProxyMetrics("test"),
    mostAtOnce: 8,
    maySpend: async () => true,
    onSpending: (tokens) => spent.push(tokens),
    onTrouble: (message) => troubles.push(message),
    ...options,
  });
  onTestFinished(() => proxy.close());
  const sockets: NodeJS.EventEmitter[] = [];
  const port = await serveSockets((socket) => {
    sockets.push(socket);
    proxy.serve(socket);
  });
  const prefix = proxy.addRoute({
    baseUrl,
    keysByPlaceholder: new Map([["placeholder", KEY]]),
    keyHeaders: ["x-team"],
  });
  const ask = (path = "/v1/messages", init: RequestInit = {}) =>
    fetch(`http://127.0.0.1:${port}${prefix}${path}`, { method: "POST", body: "{}", headers: PLACEHOLDER, ...init });
  return { proxy, port, prefix, ask, spent, troubles, sockets };
}

const echo: RequestListener = (request, response) =>
  void text(request).then((body) => response.end(JSON.stringify({ url: request.url, body, ...request.headers })));

test("only a header that is nothing but a placeholder gets the key, and a stranger's key is dropped", async () => {
  const { ask } = await startProxy(echo);
  const headers = {
    authorization: "Bearer placeholder",
    "x-team": "placeholder",
    "x-api-key": "theirs",
    "x-beta": "placeholder",
  };

  const seen = await (await ask("/v1/messages?beta=true&key=theirs", { headers, body: "placeholder" })).json();

  expect(seen).toMatchObject({ url: "/api/v1/messages?beta=true", authorization: `Bearer ${KEY}`, "x-team": KEY });
  expect(seen).toMatchObject({ "x-beta": "placeholder", body: "placeholder" });
  expect(JSON.stringify(seen)).not.toContain("theirs");
});

test("a placeholder is good for its own provider's models, and only until the proxy closes", async () => {
  const provider = vi.fn(echo);
  const { proxy, port, prefix, ask, troubles } = await startProxy(provider);
  const baseUrl = `http://127.0.0.1:${await serveHttp(provider)}`;
  const other = proxy.addRoute({ baseUrl, keysByPlaceholder: new Map([["second", "another-key"]]), keyHeaders: [] });
  const statusOf = async (path: string, key = "placeholder") => {
    const socket = connect(port, "127.0.0.1");
    socket.write(`POST ${path} HTTP/1.1\r\nHost: a\r\nx-api-key: ${key}\r\nConnection: close\r\n\r\n`);
    return Number((await text(socket)).split(" ")[1]);
  };

  expect(await statusOf(`${prefix}/v1/messages`, KEY)).toBe(401);
  expect(await statusOf(`${other}/v1/messages`)).toBe(401);
  expect(await statusOf(`${prefix}/../v1/messages`)).toBe(401);
  for (const path of [
    "/v1/messages/batches",
    "/v1/files",
    "/v1/messages/%2e%2e/files",
    "/v1/models/a%2F..%2Fb:generateContent",
  ])
    expect(await statusOf(prefix + path)).toBe(403);
  expect(troubles[0]).toContain("/api/v1/messages/batches is refused");
  await proxy.close();
  expect((await ask()).status).toBe(401);
  expect(provider).not.toHaveBeenCalled();
});

test("an error that quotes the key comes back with the placeholder, and costs nothing", async () => {
  const { ask, spent } = await startProxy((_request, response) =>
    response.writeHead(429, { "retry-after": "40", "x-key": KEY }).end(`Too many for ${KEY}.`),
  );
  const answer = await ask();
  expect([answer.status, await answer.text(), spent]).toEqual([429, "Too many for placeholder.", []]);
  expect(Object.fromEntries(answer.headers)).toMatchObject({ "retry-after": "40", "x-key": "placeholder" });
});

test("an answer streams through as it comes, and is counted although its reader hangs up", async () => {
  let open: ServerResponse | undefined;
  const { ask, spent, sockets } = await startProxy((_request, response) => (open = response).write("data: first\n\n"));
  const reader = (await ask()).body!.getReader();

  expect(Buffer.from((await reader.read()).value!).toString()).toBe("data: first\n\n");
  await Promise.all([once(sockets[0]!, "close"), reader.cancel()]);
  open!.end(USAGE);

  await vi.waitFor(() => expect(spent).toEqual([{ input: 7, output: 3, cached: 0 }]), 60_000);
});

test("what an open answer has used so far is counted by the time that the proxy has closed", async () => {
  const { ask, spent, proxy } = await startProxy((_request, response) =>
    response.write(USAGE + USAGE.replace("3", "5")),
  );
  await (await ask()).body!.getReader().read();

  await proxy.close();

  expect(spent.map(({ output }) => output)).toEqual([3, 2]);
});

test("of a flood of requests, only those under way when the budget goes are passed on", async () => {
  const provider = vi.fn<RequestListener>((_request, response) => response.end(USAGE));
  const { ask, spent, proxy } = await startProxy(provider, { mostAtOnce: 2, maySpend: async () => spent.length === 0 });

  const statuses = await Promise.all(Array.from({ length: 20 }, async () => (await ask()).status));

  expect(provider.mock.calls.length).toBeOneOf([1, 2]);
  expect(statuses.filter((status) => status === 402)).toHaveLength(20 - provider.mock.calls.length);
  expect(proxy.hasRefusedSpending).toBe(true);
});

test("an answer that breaks off does so for the lane too, and a provider that does not answer is named", async () => {
  const cutShort = await startProxy((_request, response) => response.write(USAGE, () => response.destroy()));
  await expect(cutShort.ask().then((answer) => answer.text())).rejects.toThrow("terminated");

  const port = await serveSockets((socket) => socket.destroy());
  const silent = await startProxy(`http://127.0.0.1:${port}`);
  expect((await silent.ask()).status).toBe(502);
  expect(silent.troubles).toEqual([expect.stringContaining(`The connection to 127.0.0.1:${port} failed`)]);
});

test("HTTPS goes through the company's proxy, to a provider whose certificate the user's variables vouch for", async () => {
  const dir = mkdtempSync(join(tmpdir(), "laneway-proxy-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const [key, cert] = [join(dir, "key.pem"), join(dir, "cert.pem")];
  const subject = ["-subj", "/CN=provider.test", "-addext", "subjectAltName=DNS:provider.test"];
  const newKey = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", key];
  execFileSync("openssl", ["req", "-x509", ...newKey, "-out", cert, ...subject], { stdio: "ignore" });
  const port = await listen(createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, echo));
  // Only it can resolve the provider's name.
  const company = new CompanyProxy({
    prepareRequestFunction: ({ password }) => ({
      requestAuthentication: password !== "secret",
      dnsLookup: ((_name: string, _options: object, answer: Function) =>
        answer(null, [{ address: "127.0.0.1", family: 4 }])) as never,
    }),
  });
  const HTTPS_PROXY = `http://me:secret@127.0.0.1:${await listen(company.server)}`;
  const baseUrl = `https://provider.test:${port}`;

  const trusting = await startProxy(baseUrl, { variables: { HTTPS_PROXY, NODE_EXTRA_CA_CERTS: cert } });
  expect(await (await trusting.ask()).json()).toMatchObject({ "x-api-key": KEY, host: `provider.test:${port}` });
  const doubting = await startProxy(baseUrl, { variables: { HTTPS_PROXY } });
  expect(await (await doubting.ask()).text()).toContain("self-signed certificate");
});
