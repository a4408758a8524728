import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Agent, createServer, request, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { Cluster, task, until } from "../../test/kit/index.ts";
import { median, type Figure } from "../figures.ts";

const KEY = "the-benchmark's-own-key";
const REQUESTS = 300;
/** As much as an agent sends with a conversation of some length. */
const BODY = JSON.stringify({ model: "claude-sonnet-4-5", system: "word ".repeat(40_000) });
const STREAMS = 64;
const STREAM_SECONDS = 40;
const WORDS = `data: ${JSON.stringify({ type: "content_block_delta", delta: { text: "word ".repeat(40) } })}\n\n`;
const USAGE = 'data: {"usage":{"input_tokens":1,"output_tokens":1}}\n\n';

/** A real worker in a process of its own, with a lane whose `claude` hands over its placeholder and waits. */
async function openLane(provider: RequestListener, limits: object = {}) {
  const server = createServer(provider);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const direct = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, key: KEY };

  const cluster = await Cluster.start({ durable: true, services: ["scheduler", "reviewer"] });
  const [bin, handedOver] = [join(cluster.dir, "bin"), join(cluster.dir, "handed-over")];
  mkdirSync(bin);
  const script = `#!/bin/sh\necho "$ANTHROPIC_BASE_URL $ANTHROPIC_API_KEY" > ${handedOver}\nexec cat > /dev/null\n`;
  writeFileSync(join(bin, "claude"), script, { mode: 0o755 });
  const variables = { PATH: `${bin}:/usr/bin:/bin`, ANTHROPIC_BASE_URL: direct.url, ANTHROPIC_API_KEY: KEY };
  const worker = await cluster.start("lane-worker", variables);
  await cluster.submit({ agents: { build: "claude" }, limits, tasks: [task("a")] });
  const [url, key] = (await until(() => readFileSync(handedOver, { encoding: "utf8", flag: "a+" }).trim())).split(" ");
  return { worker, direct, proxied: { url: url!, key: key! } };
}

const agent = new Agent({ keepAlive: true });

async function ask({ url, key }: { url: string; key: string }) {
  const sent = request(`${url}/v1/messages`, { method: "POST", headers: { "x-api-key": key }, agent }).end(BODY);
  const [answer] = (await once(sent, "response")) as [IncomingMessage];
  if (answer.statusCode !== 200) throw new Error(`The answer's status is ${answer.statusCode}.`);
  return answer;
}

export async function firstByte(): Promise<Figure[]> {
  const provider: RequestListener = (asked, answer) => void asked.resume().on("end", () => answer.end(WORDS + USAGE));
  const measure = async (limits?: object) => {
    const lane = await openLane(provider, limits);
    const waits = { direct: [] as number[], proxied: [] as number[] };
    for (let turn = 0; turn < REQUESTS; turn += 1) {
      for (const way of ["direct", "proxied"] as const) {
        // An agent runs a tool between two requests, which is when its spending reaches the scheduler.
        await sleep(20);
        const start = performance.now();
        const answer = await ask(lane[way]);
        await once(answer, "data");
        waits[way].push(performance.now() - start);
        await finished(answer);
      }
    }
    await lane.worker.kill();
    return { direct: median(waits.direct), proxied: median(waits.proxied) };
  };
  const [free, limited] = [await measure(), await measure({ cost_usd: 1000 })];
  return [
    { name: "Added", value: free.proxied - free.direct, unit: "ms" },
    { name: "Added under a cost limit", value: limited.proxied - limited.direct, unit: "ms" },
    { name: "Without the proxy", value: free.direct, unit: "ms" },
  ];
}

/** The provider writes as fast as it is read. One reader in four never reads, as a stuck agent would not. */
export async function manyStreams(): Promise<Figure[]> {
  const burst = WORDS.repeat(64);
  const { worker, proxied } = await openLane((asked, answer) => {
    const writeOn = (): void => {
      if (answer.write(burst)) setImmediate(writeOn);
      else answer.once("drain", writeOn);
    };
    asked.resume().on("end", writeOn);
  });
  const residentMb = () => worker.memoryBytes() / 1e6;
  const before = residentMb();

  let bytes = 0;
  const answers = await Promise.all(Array.from({ length: STREAMS }, () => ask(proxied)));
  for (const [index, answer] of answers.entries()) {
    answer.on("error", () => undefined);
    if (index % 4 !== 0) answer.on("data", (chunk: Buffer) => (bytes += chunk.length));
  }
  const samples: number[] = [];
  for (let second = 0; second < STREAM_SECONDS; second += 1) samples.push(await sleep(1000).then(residentMb));

  const quarter = STREAM_SECONDS / 4;
  const [early, late] = [median(samples.slice(quarter, 2 * quarter)), median(samples.slice(-quarter))];
  return [
    { name: "Memory late, over memory early", value: late / early, unit: "×" },
    { name: "Memory before", value: before, unit: "MB" },
    { name: "Memory at most", value: Math.max(...samples), unit: "MB" },
    { name: "Passed", value: bytes / 1e9, unit: "GB" },
  ];
}
