import { z } from "zod";
import { attemptReportSchema } from "./attempts.ts";
import { candidateReportSchema, commitReportSchema } from "./landings.ts";
import { commitsQuerySchema } from "./queries.ts";
import { page, type Route } from "./route.ts";

/** How a run's work was judged, and how it lands. */
export const REVIEW_ROUTES = {
  listAttempts: {
    method: "GET",
    path: "/v1/runs/{run}/tasks/{task}/attempts",
    permission: "read",
    summary: "A task's attempts, oldest first, each with its verdicts",
    reply: z.object({ items: z.array(attemptReportSchema) }),
  },
  listCandidates: {
    method: "GET",
    path: "/v1/runs/{run}/candidates",
    permission: "read",
    summary: "The chain of candidates that are yet to land, from the target's head up",
    reply: z.object({ items: z.array(candidateReportSchema) }),
  },
  listCommits: {
    method: "GET",
    path: "/v1/runs/{run}/commits",
    permission: "read",
    summary: "The commits that a run has landed, in order, each with its files, review and doubts",
    query: commitsQuerySchema,
    reply: page(commitReportSchema),
  },
} as const satisfies Record<string, Route>;
