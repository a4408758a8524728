import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { BUILT_IN_AGENTS, type BuiltInAgent } from "@laneway/domain";
import { startLaneWorker } from "@laneway/lane-worker";
import { startReviewer } from "@laneway/reviewer";
import type { Environment } from "@laneway/runtime";
import { pino } from "pino";
import { onTestFailed, onTestFinished } from "vitest";
import { query, ServiceProcess, Stack, task, type Files } from "../kit/index.ts";
import { MockModel, type Reply, type Request } from "./mock-model/mock-model.ts";
import { OFFLINE, SET_UPS } from "./set-ups.ts";

const { AGENT_CLIS, AGENTS = "", PATH } = process.env;

export const AGENTS_UNDER_TEST = BUILT_IN_AGENTS.filter((name) => AGENTS.split(" ").includes(name));
export const PRICES = { input: 2, output: 10, cached: 1 };

// A real agent with a network or a person's log-in could spend their money.
const addresses = Object.values(networkInterfaces()).flat();
if (!AGENT_CLIS || addresses.some((address) => !address?.internal))
  throw new Error("Run these tests with `pnpm test:agents`, which isolates them.");
if (!PATH?.startsWith(`${AGENT_CLIS}:`) || !AGENTS_UNDER_TEST.every((name) => existsSync(join(AGENT_CLIS, name))))
  throw new Error("The tests' own copies of the agents are not first on PATH.");

export const isReview = ({ text }: Request) => text.includes("You are reviewing");
export const isResumed = ({ text }: Request) => text.includes("Go on with your task.");
export const ACCEPT = { result: { verdict: "accept", summary: "Fine." } };
export const CHANGED = { result: { status: "changed", summary: "Wrote it." } };

/** A model that makes these moves in turn, and then keeps to the last. */
export function moves(...replies: Reply[]) {
  return ({ step }: Request) => replies[Math.min(step, replies.length - 1)]!;
}

/** The JSON of the one conversation that is stored, or nothing. */
export async function storedConversation({ databaseUrl }: Stack) {
  const [row] = await query(databaseUrl, "SELECT data FROM conversation_parts");
  return row ? gunzipSync(row.data).toString() : "";
}

interface RigOptions {
  /** The workers use the user's home, and the sandbox. Otherwise they are services, with variables and no sandbox. */
  laptop?: boolean;
  /** Gives services the sandbox too. */
  sandbox?: boolean;
  files?: Files;
  /** The test starts its lane-workers itself, as processes. */
  mortal?: boolean;
  /** For the workers, besides those of the set-up. */
  variables?: (modelUrl: string) => Environment;
  /** The user's files, in place of those of the set-up. */
  home?: (modelUrl: string) => Files;
  /** For the scheduler. */
  env?: Environment;
}

/** The real services and one real CLI, with the mock for its model. */
export async function startRig(
  name: BuiltInAgent,
  { laptop = false, files, mortal = false, ...options }: RigOptions = {},
) {
  const setUp = SET_UPS[name];
  const model = await MockModel.start();
  onTestFinished(() => model.stop());
  const stack = await Stack.start({ files, services: ["scheduler"], env: options.env });
  const home = join(stack.dir, "user");
  for (const [path, text] of Object.entries(laptop ? (options.home ?? setUp.home)(model.url) : {})) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text!);
  }
  const env = {
    PATH,
    HOME: home,
    GITHUB_TOKEN: "another-providers-token",
    LANEWAY_PORT: "0",
    LANEWAY_SLOTS: "2",
    LANEWAY_NATS_URL: stack.nats.url,
    LANEWAY_SANDBOX: laptop || options.sandbox ? "required" : "off",
    ...(!laptop && setUp.variables(model.url)),
    ...options.variables?.(model.url),
  };
  for (const start of mortal ? [startReviewer] : [startLaneWorker, startReviewer]) {
    const logger = pino({}, { write: (line) => void stack.logs.push(JSON.parse(line)) });
    const worker = await start({ env: { ...env, LANEWAY_HOME: join(stack.dir, start.name) }, logger, local: laptop });
    onTestFinished(() => worker.stop());
  }

  const startMortalWorker = async (folder: string) => {
    const worker = new ServiceProcess("lane-worker", { ...env, LANEWAY_HOME: join(stack.dir, folder) });
    await worker.start();
    onTestFinished(() => worker.kill());
    return worker;
  };

  const agent = { use: name, model: setUp.model, prices: PRICES };
  const runs: string[] = [];
  const logs = async (run: string) => {
    const lanes = await stack.client.lanes(run);
    return (await Promise.all(lanes.map(({ id }) => stack.client.log(run, id)))).join("");
  };
  let lastLogs = "";
  onTestFinished(async () => void (lastLogs = (await Promise.all(runs.map(logs))).join("")));
  onTestFailed(() => console.log(lastLogs));

  const submit = async (fields: object = {}) => {
    const plan = { agents: { build: agent }, env: OFFLINE, limits: { attempts: 1 }, tasks: [task("a")], ...fields };
    runs.push(await stack.submit(plan));
    return runs.at(-1)!;
  };
  const run = async (fields?: object) => stack.rest(await submit(fields));
  return { stack, model, home, agent, logs, submit, run, startMortalWorker };
}
