import {
  reachesRepo,
  type Grant,
  type LaneReport,
  type Page,
  type RunReport,
  type Stats,
  type TaskDetail,
  type TaskReport,
  type TimeReport,
} from "@laneway/api";
import {
  Database,
  listLanes,
  listRuns,
  listTasks,
  readRun,
  readStats,
  readTaskDetail,
  readTime,
  reposWithRuns,
} from "@laneway/store";
import { Controller } from "@nestjs/common";
import pLimit from "p-limit";
import { Handles, type Call } from "../http/handles.ts";
import { repoIn } from "../http/input.ts";

@Controller()
export class ReportsController {
  /** These reads go through whole runs, and each holds a connection for as long as that takes. */
  readonly #longReads = pLimit(2);

  constructor(private readonly database: Database) {}

  @Handles("listRuns")
  async runs({ caller, query }: Call<"listRuns">): Promise<Page<RunReport>> {
    const among = await this.#reposInReach(caller);
    return listRuns(this.database, { ...query, repo: query.repo && repoIn("repo", query.repo) }, among);
  }

  @Handles("getStats")
  async stats({ caller, query }: Call<"getStats">): Promise<Stats> {
    const among = await this.#reposInReach(caller);
    const repo = query.repo && repoIn("repo", query.repo);
    return this.#longReads(() => readStats(this.database, { ...query, repo }, among));
  }

  @Handles("getRun")
  run({ run }: Call<"getRun">): Promise<RunReport> {
    return readRun(this.database, run);
  }

  @Handles("getTime")
  time({ run }: Call<"getTime">): Promise<TimeReport> {
    return this.#longReads(() => readTime(this.database, run));
  }

  @Handles("listTasks")
  tasks({ run, query }: Call<"listTasks">): Promise<Page<TaskReport>> {
    return listTasks(this.database, run, query);
  }

  @Handles("getTask")
  task({ run, task }: Call<"getTask">): Promise<TaskDetail> {
    return readTaskDetail(this.database, run, task);
  }

  @Handles("listLanes")
  lanes({ run, query }: Call<"listLanes">): Promise<Page<LaneReport>> {
    return listLanes(this.database, run, query);
  }

  /** Null for a token that reaches them all. */
  async #reposInReach(caller: Grant): Promise<string[] | null> {
    return caller.repos && (await reposWithRuns(this.database)).filter((repo) => reachesRepo(caller, repo));
  }
}
