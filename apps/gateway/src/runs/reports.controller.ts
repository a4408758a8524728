import type { LaneReport, Page, RunReport, TaskReport } from "@laneway/domain";
import { Database, listLanes, listRuns, listTasks, readRun } from "@laneway/store";
import { Controller, Get, Param, Query } from "@nestjs/common";
import type { z } from "zod";
import { idSchema, pageSchema, valid, type PageQuery } from "../http/input.ts";

const id = valid(idSchema);
const runsQuery = pageSchema.extend({ cursor: idSchema.optional() });
const lanesQuery = pageSchema.extend({ task: idSchema.optional() });
type RunsQuery = z.output<typeof runsQuery>;
type LanesQuery = z.output<typeof lanesQuery>;

@Controller("v1/runs")
export class ReportsController {
  constructor(private readonly database: Database) {}

  @Get()
  runs(@Query(valid(runsQuery)) query: RunsQuery): Promise<Page<RunReport>> {
    return listRuns(this.database, query);
  }

  @Get(":run")
  run(@Param("run", id) run: string): Promise<RunReport> {
    return readRun(this.database, run);
  }

  @Get(":run/tasks")
  tasks(@Param("run", id) run: string, @Query(valid(pageSchema)) query: PageQuery): Promise<Page<TaskReport>> {
    return listTasks(this.database, run, query);
  }

  @Get(":run/lanes")
  lanes(@Param("run", id) run: string, @Query(valid(lanesQuery)) query: LanesQuery): Promise<Page<LaneReport>> {
    return listLanes(this.database, run, query);
  }
}
