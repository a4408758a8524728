import { lessonSchema, previewSchema, runEventSchema } from "@laneway/domain";
import { z } from "zod";
import { answersQuerySchema, askRequestSchema, collectionSchema, collectRequestSchema } from "./advice.ts";
import { AUDIT_ROUTES } from "./audit.ts";
import { BUDGET_ROUTES } from "./budgets.ts";
import { runPlanSchema, taskDetailSchema } from "./details.ts";
import { lessonQuerySchema, lessonRequestSchema, lessonsQuerySchema } from "./lessons.ts";
import {
  diffQuerySchema,
  idPageQuerySchema,
  lanesQuerySchema,
  pageQuerySchema,
  previewQuerySchema,
  runsQuerySchema,
  streamHeadersSchema,
  submitHeadersSchema,
  submitQuerySchema,
} from "./queries.ts";
import { laneReportSchema, runReportSchema, taskReportSchema, timeReportSchema } from "./reports.ts";
import { REVIEW_ROUTES } from "./review-routes.ts";
import { page, type Route } from "./route.ts";
import { SIGN_IN_ROUTES } from "./sign-in.ts";
import { statsQuerySchema, statsSchema } from "./stats.ts";
import { STEERING_ROUTES } from "./steering-routes.ts";
import { identitySchema, newTokenSchema, tokenReportSchema, tokenRequestSchema } from "./tokens.ts";
import { WATCH_ROUTES } from "./watches.ts";

/** The whole API. The gateway's router, guard, validation and OpenAPI document, and the client, all follow it. */
export const ROUTES = {
  previewPlan: {
    method: "POST",
    path: "/v1/plans/preview",
    permission: "read",
    summary: "Validate a plan, and show how it would run",
    query: previewQuerySchema,
    body: "plan",
    reply: previewSchema,
  },
  submitRun: {
    method: "POST",
    path: "/v1/runs",
    permission: "submit",
    summary: "Submit a plan. The run is stored before the reply",
    query: submitQuerySchema,
    headers: submitHeadersSchema,
    body: "plan",
    status: 201,
    reply: runReportSchema,
  },

  listRuns: {
    method: "GET",
    path: "/v1/runs",
    permission: "read",
    summary: "List runs with their cost, newest first",
    query: runsQuerySchema,
    reply: page(runReportSchema),
  },
  getRun: {
    method: "GET",
    path: "/v1/runs/{run}",
    permission: "read",
    summary: "A run's report, without its tasks",
    reply: runReportSchema,
  },
  getTime: {
    method: "GET",
    path: "/v1/runs/{run}/time",
    permission: "read",
    summary: "Where a run's time has gone. It reads the whole run, so it is not for polling",
    reply: timeReportSchema,
  },
  getPlan: {
    method: "GET",
    path: "/v1/runs/{run}/plan",
    permission: "read",
    summary: "What an approver reads: the plan, its waves and conflicts, budget, base commit and digest",
    reply: runPlanSchema,
  },
  getPlanFile: {
    method: "GET",
    path: "/v1/runs/{run}/plan/file",
    permission: "read",
    summary: "A run's plan as a file to save and edit",
    text: "application/yaml",
  },
  listTasks: {
    method: "GET",
    path: "/v1/runs/{run}/tasks",
    permission: "read",
    summary: "A run's tasks, in the plan's order",
    query: pageQuerySchema,
    reply: page(taskReportSchema),
  },
  getTask: {
    method: "GET",
    path: "/v1/runs/{run}/tasks/{task}",
    permission: "read",
    summary: "One task, with its prompt, scope, checks, notes and each round's feedback",
    reply: taskDetailSchema,
  },
  getDiff: {
    method: "GET",
    path: "/v1/runs/{run}/tasks/{task}/diff",
    permission: "read",
    summary: "A task's change: all of it as of a round, or what it has gained since one",
    query: diffQuerySchema,
    text: "text/plain",
  },
  getRunDiff: {
    method: "GET",
    path: "/v1/runs/{run}/diff",
    permission: "read",
    summary: "All that a run has landed",
    text: "text/plain",
  },
  listLanes: {
    method: "GET",
    path: "/v1/runs/{run}/lanes",
    permission: "read",
    summary: "A run's lanes, oldest first",
    query: lanesQuerySchema,
    reply: page(laneReportSchema),
  },
  getLog: {
    method: "GET",
    path: "/v1/runs/{run}/lanes/{lane}/log",
    permission: "read",
    summary: "A lane's log so far or, with Accept: text/event-stream, until the lane ends",
    headers: streamHeadersSchema,
    text: "text/plain",
    events: z.string(),
  },
  followEvents: {
    method: "GET",
    path: "/v1/runs/{run}/events",
    permission: "read",
    summary: "A run's events, until it has finished",
    headers: streamHeadersSchema,
    events: runEventSchema,
  },

  ...REVIEW_ROUTES,
  ...STEERING_ROUTES,

  ask: {
    method: "POST",
    path: "/v1/questions",
    permission: "submit",
    summary: "Ask several questions about one commit, in parallel. Answers at once with their run",
    headers: submitHeadersSchema,
    body: askRequestSchema,
    status: 201,
    reply: runReportSchema,
  },
  getAnswers: {
    method: "GET",
    path: "/v1/runs/{run}/answers",
    permission: "read",
    summary: "A run's questions, with the answers that are finished",
    query: answersQuerySchema,
    reply: collectionSchema,
  },
  collectAnswers: {
    method: "POST",
    path: "/v1/runs/{run}/collect",
    permission: "steer",
    summary: "Take the answers that are finished, and optionally cancel the rest",
    body: collectRequestSchema,
    reply: collectionSchema,
  },

  getStats: {
    method: "GET",
    path: "/v1/stats",
    permission: "read",
    summary: "What each agent has landed and cost, by repository, and which checks are flaky",
    query: statsQuerySchema,
    reply: statsSchema,
  },

  listLessons: {
    method: "GET",
    path: "/v1/lessons",
    permission: "read",
    summary: "A repository's lessons, by id",
    query: lessonsQuerySchema,
    reply: page(lessonSchema),
  },
  addLesson: {
    method: "POST",
    path: "/v1/lessons",
    permission: "steer",
    summary: "Add a lesson, or reword and activate the one that it nearly repeats",
    body: lessonRequestSchema,
    status: 201,
    reply: lessonSchema,
  },
  retireLesson: {
    method: "DELETE",
    path: "/v1/lessons/{lesson}",
    permission: "steer",
    summary: "Keep a lesson out of prompts, and from being learnt again",
    query: lessonQuerySchema,
    reply: lessonSchema,
  },

  ...WATCH_ROUTES,

  getIdentity: {
    method: "GET",
    path: "/v1/me",
    permission: "read",
    summary: "The caller's name, role and reach",
    reply: identitySchema,
  },
  createToken: {
    method: "POST",
    path: "/v1/tokens",
    permission: "manage_tokens",
    summary: "Make a token that reaches no further than the caller's",
    body: tokenRequestSchema,
    status: 201,
    reply: newTokenSchema,
  },
  listTokens: {
    method: "GET",
    path: "/v1/tokens",
    permission: "manage_tokens",
    summary: "List the tokens that are not revoked, by name",
    query: idPageQuerySchema,
    reply: page(tokenReportSchema),
  },
  revokeToken: {
    method: "DELETE",
    path: "/v1/tokens/{token}",
    permission: "manage_tokens",
    summary: "Revoke a token, by name or id",
    reply: tokenReportSchema,
  },
  ...BUDGET_ROUTES,
  ...AUDIT_ROUTES,
  ...SIGN_IN_ROUTES,

  getOpenApi: {
    method: "GET",
    path: "/openapi.json",
    permission: "public",
    summary: "This API in OpenAPI 3.1",
    reply: z.record(z.string(), z.unknown()),
  },
} as const satisfies Record<string, Route>;

export type Routes = typeof ROUTES;
export type RouteName = keyof Routes;

type ParametersIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParametersIn<Rest> : never;
export type PathParameters<Name extends RouteName> = Record<ParametersIn<Routes[Name]["path"]>, string>;

/** A route's JSON reply, if it has one. */
export type Reply<Name extends RouteName> = Routes[Name] extends { reply: infer Schema } ? z.output<Schema> : void;

export const PATH_PARAMETER = /\{(\w+)\}/g;
