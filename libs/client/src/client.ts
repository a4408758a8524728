import {
  MAX_PAGE,
  MAX_WAIT_MS,
  ROUTES,
  type Collection,
  type Identity,
  type LaneReport,
  type NewToken,
  type Page,
  type Reply,
  type Report,
  type RouteName,
  type Routes,
  type RunPlan,
  type RunReport,
  type Stats,
  type TaskDetail,
  type TaskReport,
  type TimedReport,
  type TimeReport,
  type TokenReport,
  type WatchReport,
} from "@laneway/api";
import { isFinished, Refusal, type Lesson, type Preview, type RunEvent } from "@laneway/domain";
import type { z } from "zod";
import { resumingStream, type StreamOptions } from "./event-stream.ts";
import { isUnavailable } from "./problem.ts";
import { callOf, type Given, type PlanSource, type RouteInput } from "./route-call.ts";
import { sleep } from "./sleep.ts";
import { Transport, type GatewayAddress } from "./transport.ts";

const RETRY_DELAYS_MS = [200, 1000];

type JsonRouteName = { [Name in RouteName]: Routes[Name] extends { reply: object } ? Name : never }[RouteName];
export type RunFilter = Given<"listRuns", "query">;

export interface SubmitOptions {
  /** Lower starts first. */
  priority?: number;
  /** The same key gives the same run. Default: a new one, which still covers this call's own retries. */
  key?: string;
}

export interface CollectOptions {
  /** How long to wait for answers that are under way. Default: not at all. */
  waitMs?: number;
  cancelRest?: boolean;
  signal?: AbortSignal;
}

/** The gateway's API, for Node and for browsers. Every failure is a `Refusal`. */
export class Client {
  readonly #address: GatewayAddress;
  readonly #transport: Transport;

  constructor(address: GatewayAddress) {
    this.#address = address;
    this.#transport = new Transport(address);
  }

  /** A client whose requests end when `signal` is aborted, and have no other time limit. */
  until(signal: AbortSignal): Client {
    return new Client({ ...this.#address, signal });
  }

  /** Any route that answers with JSON, by its `operationId`. The methods below are made of this. */
  async call<Name extends JsonRouteName>(name: Name, input: RouteInput<Name>): Promise<Reply<Name>> {
    const reply: z.ZodType = ROUTES[name].reply;
    return (await this.#transport.json(reply, callOf(name, input))) as Reply<Name>;
  }

  preview(plan: PlanSource, assumed: Given<"previewPlan", "query"> = {}): Promise<Preview> {
    return this.call("previewPlan", { body: plan, query: assumed });
  }

  submit(plan: PlanSource, { priority, key = newKey() }: SubmitOptions = {}): Promise<RunReport> {
    const headers = { "idempotency-key": key };
    return withRetries(() => this.call("submitRun", { body: plan, query: { priority }, headers }));
  }

  /** Newest first. */
  runs(filter: RunFilter = {}): Promise<Page<RunReport>> {
    return this.call("listRuns", { query: filter });
  }

  allRuns(filter: RunFilter = {}): Promise<RunReport[]> {
    return everyPage((page) => this.runs({ ...filter, ...page }));
  }

  run(run: string): Promise<RunReport> {
    return this.call("getRun", { run });
  }

  tasks(run: string): Promise<TaskReport[]> {
    return everyPage((query) => this.call("listTasks", { run, query }));
  }

  async report(run: string): Promise<Report> {
    return { ...(await this.run(run)), tasks: await this.tasks(run) };
  }

  /** Where the run's time has gone. Null from a gateway that predates this. It reads the whole run, so do not poll it. */
  async time(run: string): Promise<TimeReport | null> {
    try {
      return await this.call("getTime", { run });
    } catch (error) {
      if (error instanceof Refusal && error.code === "route.not_found") return null;
      throw error;
    }
  }

  async timedReport(run: string): Promise<TimedReport> {
    const { tasks, ...report } = await this.report(run);
    return { ...report, time: await this.time(run), tasks };
  }

  task(run: string, task: string): Promise<TaskDetail> {
    return this.call("getTask", { run, task });
  }

  /** What an approver reads. */
  plan(run: string): Promise<RunPlan> {
    return this.call("getPlan", { run });
  }

  async planFile(run: string): Promise<string> {
    return this.#transport.text(callOf("getPlanFile", { run }));
  }

  /** Oldest first. */
  lanes(run: string, task?: string): Promise<LaneReport[]> {
    return everyPage((page) => this.call("listLanes", { run, query: { ...page, task } }));
  }

  /** The events that follow the one numbered `after`, up to the last of a finished run. */
  async *events(run: string, after: number, options: StreamOptions = {}): AsyncGenerator<RunEvent> {
    const { path } = callOf("followEvents", { run });
    const isComplete = async (): Promise<boolean> => isFinished((await this.run(run)).state);
    const lastId = after > 0 ? String(after) : undefined;
    for await (const data of resumingStream(this.#transport, { ...options, path, lastId, isComplete })) {
      yield this.#transport.parse(ROUTES.followEvents.events, path, data);
    }
  }

  async log(run: string, lane: string): Promise<string> {
    return this.#transport.text(callOf("getLog", { run, lane }));
  }

  /** A lane's log from its start, as it grows, until the lane ends. */
  async *followLog(run: string, lane: LaneReport, options: StreamOptions = {}): AsyncGenerator<string> {
    const { path } = callOf("getLog", { run, lane: lane.id });
    const isComplete = async (): Promise<boolean> =>
      !(await this.lanes(run, lane.tasks[0])).some(({ id, state }) => id === lane.id && state !== "ended");
    for await (const data of resumingStream(this.#transport, { ...options, path, isComplete })) {
      yield this.#transport.parse(ROUTES.getLog.events, path, data);
    }
  }

  /** The task's whole change as it stands, unless `which` says otherwise. A number means as of that round. */
  async diff(run: string, task: string, which: number | Given<"getDiff", "query"> = {}): Promise<string> {
    const query = typeof which === "number" ? { round: which } : which;
    return this.#transport.text(callOf("getDiff", { run, task, query }));
  }

  /** All that the run has landed. */
  async runDiff(run: string): Promise<string> {
    return this.#transport.text(callOf("getRunDiff", { run }));
  }

  pause(run: string): Promise<RunReport> {
    return this.call("pauseRun", { run });
  }

  resume(run: string): Promise<RunReport> {
    return this.call("resumeRun", { run });
  }

  cancel(run: string): Promise<RunReport> {
    return this.call("cancelRun", { run });
  }

  change(run: string, change: Given<"changeRun", "body">): Promise<RunReport> {
    return this.call("changeRun", { run, body: change });
  }

  amend(run: string, plan: PlanSource): Promise<RunReport> {
    return this.call("amendPlan", { run, body: plan });
  }

  /** Waits for the first amendment after that report, and words what it has changed. Null from a gateway that does not say. */
  async amendmentSince({ id, last_event }: RunReport): Promise<string | null> {
    for await (const { type, message } of this.events(id, last_event)) {
      if (type === "run.amended") return message;
    }
    return null;
  }

  /** Adds a task that merges base into the target. */
  sync(run: string): Promise<RunReport> {
    return this.call("syncRun", { run });
  }

  approveRun(run: string, digest: string): Promise<RunReport> {
    return this.call("approveRun", { run, body: { digest } });
  }

  tell(run: string, task: string, request: Given<"tellTask", "body">): Promise<TaskReport> {
    return this.call("tellTask", { run, task, body: request });
  }

  /** Returns at once. The task is parked as soon as its lane has saved its work. */
  take(run: string, task: string): Promise<TaskReport> {
    return this.call("takeTask", { run, task });
  }

  /** Returns the run that undoes the task. */
  revert(run: string, task: string): Promise<RunReport> {
    return withRetries(() => this.call("revertTask", { run, task }));
  }

  /** Returns the run that does the task again. */
  redo(run: string, task: string, note: string): Promise<RunReport> {
    return withRetries(() => this.call("redoTask", { run, task, body: { note } }));
  }

  retry(run: string, task: string, request: Given<"retryTask", "body"> = {}): Promise<TaskReport> {
    return this.call("retryTask", { run, task, body: request });
  }

  skip(run: string, task: string, request: Given<"skipTask", "body"> = {}): Promise<TaskReport> {
    return this.call("skipTask", { run, task, body: request });
  }

  approveTask(run: string, task: string, commit: string): Promise<TaskReport> {
    return this.call("approveTask", { run, task, body: { commit } });
  }

  /** Returns at once. `collect` takes the run's id. */
  ask(request: Given<"ask", "body">, { key = newKey() }: Pick<SubmitOptions, "key"> = {}): Promise<RunReport> {
    const headers = { "idempotency-key": key };
    return withRetries(() => this.call("ask", { body: request, headers }));
  }

  async collect(run: string, { waitMs = 0, cancelRest = false, signal }: CollectOptions = {}): Promise<Collection> {
    const deadline = performance.now() + waitMs;
    const look = (): Promise<Collection> => {
      const wait = `${Math.ceil(Math.min(MAX_WAIT_MS, Math.max(0, deadline - performance.now())))}ms`;
      return this.call("getAnswers", { run, query: { wait }, signal });
    };
    let collection = await withRetries(look);
    while (!collection.settled && performance.now() < deadline) collection = await withRetries(look);
    return cancelRest ? this.call("collectAnswers", { run, body: { cancel_rest: true }, signal }) : collection;
  }

  stats(filter: Given<"getStats", "query"> = {}): Promise<Stats> {
    return this.call("getStats", { query: filter });
  }

  lessons(repo: string): Promise<Lesson[]> {
    return everyPage((page) => this.call("listLessons", { query: { ...page, repo } }));
  }

  addLesson(request: Given<"addLesson", "body">): Promise<Lesson> {
    return this.call("addLesson", { body: request });
  }

  retireLesson(repo: string, lesson: string): Promise<Lesson> {
    return this.call("retireLesson", { lesson, query: { repo } });
  }

  /** By name. `call("addWatch", …)` and `call("removeWatch", …)` do the rest. */
  watches({ ended = false } = {}): Promise<WatchReport[]> {
    return everyPage((page) => this.call("listWatches", { query: { ...page, ended: `${ended}` } }));
  }

  /** The name, role and permissions of this client's token. */
  identity(): Promise<Identity> {
    return this.call("getIdentity", {});
  }

  createToken(request: Given<"createToken", "body">): Promise<NewToken> {
    return this.call("createToken", { body: request });
  }

  tokens(): Promise<TokenReport[]> {
    return everyPage((query) => this.call("listTokens", { query }));
  }

  revokeToken(name: string): Promise<TokenReport> {
    return this.call("revokeToken", { token: name });
  }
}

/** Browsers keep `randomUUID` from pages that came over plain HTTP. */
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Rides out a replica's restart. Only for a request that is safe to repeat. */
async function withRetries<Result>(send: () => Promise<Result>): Promise<Result> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await send();
    } catch (error) {
      if (!isUnavailable(error)) throw error;
      await sleep(delayMs);
    }
  }
  return send();
}

async function everyPage<Item>(
  read: (page: { limit: number; cursor?: string }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ limit: MAX_PAGE, cursor });
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return items;
}
