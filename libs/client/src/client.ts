import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  isFinished,
  type LaneReport,
  laneReportSchema,
  type Page,
  type Preview,
  previewSchema,
  type Report,
  type retryRequestSchema,
  type RunEvent,
  runEventSchema,
  type RunReport,
  runReportSchema,
  type SkipRequest,
  type TaskReport,
  taskReportSchema,
} from "@laneway/domain";
import { z } from "zod";
import { resumingStream, type StreamOptions } from "./event-stream.ts";
import { isUnavailable } from "./problem.ts";
import { type Call, type GatewayAddress, Transport } from "./transport.ts";

const LARGEST_PAGE = 1000;
const SUBMIT_DELAYS_MS = [200, 1000];

const runPath = (run: string): string => `/v1/runs/${encodeURIComponent(run)}`;
const taskPath = (run: string, task: string): string => `${runPath(run)}/tasks/${encodeURIComponent(task)}`;
const logPath = (run: string, lane: string): string => `${runPath(run)}/lanes/${encodeURIComponent(lane)}/log`;

/** The gateway's API. Every failure is a `Refusal`. */
export class Client {
  readonly #transport: Transport;

  constructor(address: GatewayAddress) {
    this.#transport = new Transport(address);
  }

  preview(plan: unknown): Promise<Preview> {
    return this.#post(previewSchema, "/v1/plans/preview", plan);
  }

  /** The key makes it safe to ask again when an answer is lost. */
  async submit(plan: unknown, key: string = randomUUID()): Promise<RunReport> {
    const call: Call = { method: "POST", path: "/v1/runs", body: plan, headers: { "idempotency-key": key } };
    for (const delayMs of SUBMIT_DELAYS_MS) {
      try {
        return await this.#transport.json(runReportSchema, call);
      } catch (error) {
        if (!isUnavailable(error)) throw error;
        await sleep(delayMs);
      }
    }
    return this.#transport.json(runReportSchema, call);
  }

  /** Newest first. */
  runs(page: { limit?: number; cursor?: string } = {}): Promise<Page<RunReport>> {
    return this.#page(runReportSchema, { path: "/v1/runs", query: page });
  }

  allRuns(): Promise<RunReport[]> {
    return this.#all(runReportSchema, { path: "/v1/runs" });
  }

  run(run: string): Promise<RunReport> {
    return this.#transport.json(runReportSchema, { path: runPath(run) });
  }

  tasks(run: string): Promise<TaskReport[]> {
    return this.#all(taskReportSchema, { path: `${runPath(run)}/tasks` });
  }

  async report(run: string): Promise<Report> {
    return { ...(await this.run(run)), tasks: await this.tasks(run) };
  }

  /** Oldest first. */
  lanes(run: string, task?: string): Promise<LaneReport[]> {
    return this.#all(laneReportSchema, { path: `${runPath(run)}/lanes`, query: { task } });
  }

  /** The events that follow the one numbered `after`, up to the last of a finished run. */
  async *events(run: string, after: number, options: StreamOptions = {}): AsyncGenerator<RunEvent> {
    const path = `${runPath(run)}/events`;
    const isComplete = async (): Promise<boolean> => isFinished((await this.run(run)).state);
    const lastId = after > 0 ? String(after) : undefined;
    for await (const data of resumingStream(this.#transport, { ...options, path, lastId, isComplete })) {
      yield this.#transport.parse(runEventSchema, path, data);
    }
  }

  log(run: string, lane: string): Promise<string> {
    return this.#transport.text({ path: logPath(run, lane) });
  }

  /** A lane's log from its start, as it grows, until the lane ends. */
  async *followLog(run: string, lane: LaneReport, options: StreamOptions = {}): AsyncGenerator<string> {
    const path = logPath(run, lane.id);
    const isComplete = async (): Promise<boolean> =>
      !(await this.lanes(run, lane.tasks[0])).some(({ id, state }) => id === lane.id && state !== "ended");
    for await (const data of resumingStream(this.#transport, { ...options, path, isComplete })) {
      yield this.#transport.parse(z.string(), path, data);
    }
  }

  /** The task's whole change as of `round`, or else as it stands. */
  diff(run: string, task: string, round?: number): Promise<string> {
    return this.#transport.text({ path: `${taskPath(run, task)}/diff`, query: { round } });
  }

  pause(run: string): Promise<RunReport> {
    return this.#post(runReportSchema, `${runPath(run)}/pause`);
  }

  resume(run: string): Promise<RunReport> {
    return this.#post(runReportSchema, `${runPath(run)}/resume`);
  }

  cancel(run: string): Promise<RunReport> {
    return this.#post(runReportSchema, `${runPath(run)}/cancel`);
  }

  approveRun(run: string, digest: string): Promise<RunReport> {
    return this.#post(runReportSchema, `${runPath(run)}/approve`, { digest });
  }

  retry(run: string, task: string, request: z.input<typeof retryRequestSchema> = {}): Promise<TaskReport> {
    return this.#post(taskReportSchema, `${taskPath(run, task)}/retry`, request);
  }

  skip(run: string, task: string, request: SkipRequest = {}): Promise<TaskReport> {
    return this.#post(taskReportSchema, `${taskPath(run, task)}/skip`, request);
  }

  approveTask(run: string, task: string, commit: string): Promise<TaskReport> {
    return this.#post(taskReportSchema, `${taskPath(run, task)}/approve`, { commit });
  }

  #post<Shape>(schema: z.ZodType<Shape>, path: string, body?: unknown): Promise<Shape> {
    return this.#transport.json(schema, { method: "POST", path, body });
  }

  #page<Item>(item: z.ZodType<Item>, call: Call): Promise<Page<Item>> {
    return this.#transport.json(z.object({ items: z.array(item), next: z.string().nullable() }), call);
  }

  async #all<Item>(item: z.ZodType<Item>, { path, query }: Call): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.#page(item, { path, query: { ...query, limit: LARGEST_PAGE, cursor } });
      items.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor);
    return items;
  }
}
