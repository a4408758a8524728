import { planOfQuestions, type AskRequest, type Collection, type Grant, type RunReport } from "@laneway/api";
import { subjects } from "@laneway/bus";
import { cancelRun, checkPlan, isFinished, Refusal, type Draft, type Rule } from "@laneway/domain";
import { Database, readAnswers, readRun } from "@laneway/store";
import { Injectable } from "@nestjs/common";
import type { FastifyReply } from "fastify";
import { invalidRequest } from "../http/input.ts";
import { Watcher } from "../http/watcher.ts";
import { RunsService } from "../runs/runs.service.ts";

/** The last answer may have come since the caller looked, and that is no conflict. */
function* cancelUnlessFinished(draft: Draft): Rule {
  if (!isFinished(draft.run.status.state)) yield* cancelRun(draft);
}

@Injectable()
export class AdviceService {
  constructor(
    private readonly database: Database,
    private readonly runs: RunsService,
    private readonly watcher: Watcher,
  ) {}

  async ask(caller: Grant, request: AskRequest, idempotencyKey?: string): Promise<RunReport> {
    const checked = checkPlan(planOfQuestions(request));
    if ("problems" in checked) throw invalidRequest(checked.problems.map(({ message }) => `${message}.`).join(" "));
    return this.runs.submit(caller, checked.plan, { priority: request.priority, idempotencyKey });
  }

  /** The answers once they have settled, or as they are after `waitMs`. */
  async answers(run: string, waitMs: number, reply: FastifyReply): Promise<Collection> {
    let collection = await readAnswers(this.database, run);
    if (collection.settled || waitMs === 0) return collection;
    const look = async (): Promise<"stop" | "wait"> => {
      collection = await readAnswers(this.database, run);
      return collection.settled ? "stop" : "wait";
    };
    await this.watcher.watch(reply, subjects.events(run), look, waitMs);
    return collection;
  }

  /** The same, and then cancels what is left. */
  async close(caller: Grant, run: string, waitMs: number, reply: FastifyReply): Promise<Collection> {
    const { answers } = await this.answers(run, waitMs, reply);
    // A caller who has hung up did not wait for as long as they meant to.
    if (reply.raw.destroyed) return readAnswers(this.database, run);
    if ((await readRun(this.database, run)).progress.total > answers.length) {
      throw new Refusal("conflict", {
        code: "run.not_advice",
        message: `Run ${run} also has tasks that change files, and collecting advice never stops those.`,
        action: "Skip its questions one by one, or cancel the run.",
      });
    }
    await this.runs.steerRun(caller, run, cancelUnlessFinished);
    return { ...(await readAnswers(this.database, run)), settled: true };
  }
}
