import { problemDocumentSchema, type ProblemDocument } from "@laneway/api";
import { Refusal, type RefusalKind, type RefusalText } from "@laneway/domain";
import { z } from "zod";

const problemSchema = problemDocumentSchema
  .pick({ code: true, detail: true, problems: true })
  .extend({ action: z.string().default("") });

type PlanProblems = NonNullable<ProblemDocument["problems"]>;

/** A refused plan, with the place of each mistake. */
export class PlanRefusal extends Refusal {
  readonly problems: PlanProblems;

  constructor(kind: RefusalKind, reason: RefusalText, problems: PlanProblems) {
    super(kind, reason);
    this.problems = problems;
  }
}

const KINDS: Record<number, RefusalKind> = {
  401: "unauthenticated",
  403: "forbidden",
  404: "not_found",
  409: "conflict",
  413: "too_large",
  429: "throttled",
};

/** What a failed response says. A proxy in front of the gateway may answer with anything. */
export async function refusalOf(response: Response): Promise<Refusal> {
  const problem = problemSchema.safeParse(await response.json().catch(() => undefined));
  if (!problem.success) return strangeAnswer(response.url, `${response.status} ${response.statusText}`.trim());
  const { code, detail, action, problems } = problem.data;
  const kind = KINDS[response.status] ?? (response.status >= 500 ? "unavailable" : "invalid");
  const reason = { code, message: detail, action };
  return problems ? new PlanRefusal(kind, reason, problems) : new Refusal(kind, reason);
}

export function strangeAnswer(url: string, what: string): Refusal {
  return new Refusal("unavailable", {
    code: "gateway.strange_answer",
    message: `${url} answered with ${what}.`,
    action: "Check that LANEWAY_URL names a running Laneway gateway of this version.",
  });
}

export function unreachable(url: string, error: unknown): Refusal {
  // fetch reports every failure as "fetch failed", and keeps what happened in `cause`.
  const cause = (error as Error).cause ?? error;
  const { message, code } = cause as Error & { code?: string };
  return new Refusal("unavailable", {
    code: "gateway.unreachable",
    message: `Cannot reach the gateway at ${url}: ${message || code}`,
    action: "Check that it is running, and that LANEWAY_URL names it.",
  });
}

export function isUnavailable(error: unknown): boolean {
  return error instanceof Refusal && (error.kind === "unavailable" || error.kind === "throttled");
}
