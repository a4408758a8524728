import { Refusal, type RefusalKind } from "@laneway/domain";
import { z } from "zod";

const problemSchema = z.object({ code: z.string(), detail: z.string(), action: z.string().default("") });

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
  const { code, detail, action } = problem.data;
  const kind = KINDS[response.status] ?? (response.status >= 500 ? "unavailable" : "invalid");
  return new Refusal(kind, { code, message: detail, action });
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
  const { message, code } = cause as NodeJS.ErrnoException;
  return new Refusal("unavailable", {
    code: "gateway.unreachable",
    message: `Cannot reach the gateway at ${url}: ${message || code}`,
    action: "Check that it is running, and that LANEWAY_URL names it.",
  });
}

export function isUnavailable(error: unknown): boolean {
  return error instanceof Refusal && (error.kind === "unavailable" || error.kind === "throttled");
}
