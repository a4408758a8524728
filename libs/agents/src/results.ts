import { durationSchema, LaneFailure } from "@laneway/domain";
import { z } from "zod";

/** Models write null for what they leave out. */
function optional<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return schema
    .nullish()
    .transform((value) => value ?? undefined)
    .optional();
}

const text = z.string().trim().min(1);
const summary = optional(z.string());

const names = z.array(z.string()).max(1000);

/** Far more than a task needs. Without a bound, masking or storing a result could run out of stack. */
const DEEPEST_NESTING = 32;

function nestsWithin(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((item) => nestsWithin(levels - 1, item));
}

/** Tasks or lessons. The scheduler validates them, and says what is wrong in the plan's own terms. */
const itemsSchema = z
  .array(z.unknown())
  .refine((items) => nestsWithin(DEEPEST_NESTING, items), `must nest at most ${DEEPEST_NESTING} levels deep`);

export const planResultSchema = z.object({ tasks: itemsSchema, summary });
export const adviseResultSchema = z.object({ summary });
export const curateResultSchema = z.object({ lessons: itemsSchema, summary });

/** `finding` is the reviewer's words, or that finding's number in the last review. */
const rebuttals = optional(z.array(z.object({ finding: z.union([text, z.int()]), evidence: text })));

export const buildResultSchema = z.discriminatedUnion("status", [
  z.object({ status: z.literal("changed").optional(), summary, whole_summary: summary, rebuttals }),
  z.object({ status: z.literal("unchanged"), evidence: optional(z.string().trim()), summary, rebuttals }),
  z.object({
    status: z.literal("blocked"),
    question: optional(z.string()),
    depends_on: optional(names),
    scope: optional(names),
    summary,
  }),
  z.object({ status: z.literal("split"), tasks: itemsSchema, summary }),
]);
export type BuildResult = z.output<typeof buildResultSchema>;

const findingSchema = z.object({ message: text, file: optional(z.string()), line: optional(z.int()) });

const answers = optional(z.array(z.object({ rebuttal: z.int(), stands: z.boolean(), reason: text })));

export const reviewResultSchema = z.discriminatedUnion("verdict", [
  z.object({ verdict: z.literal("accept"), summary, answers }),
  z.object({ verdict: z.literal("refine"), findings: z.array(findingSchema).min(1), summary, answers }),
]);
export type ReviewResult = z.output<typeof reviewResultSchema>;

/** A verdict with no `pick` is that of an agent with no preference, such as a script that only knows how to review. */
export function pickResultSchema(
  choices: number,
): z.ZodType<{ pick?: number | undefined; summary?: string | undefined }> {
  const pick = z.int().min(1).max(choices);
  return z.union([
    z.object({ verdict: z.literal("pick").optional(), pick, summary }),
    z.object({ verdict: z.enum(["accept", "refine"]), summary }),
  ]);
}

export const triageResultSchema = z.discriminatedUnion("verdict", [
  z.object({ verdict: z.literal("fixed"), evidence: text, summary }),
  z.object({ verdict: z.literal("open"), summary }),
]);

const rateLimitedSchema = z.object({
  status: z.literal("rate_limited"),
  retry_after: durationSchema.optional().catch(undefined),
});

/** A result that ends the work, unlike one that only says what has been spent so far. */
export function isFinalResult(result: unknown): boolean {
  return (
    typeof result === "object" &&
    result !== null &&
    ["status", "verdict", "tasks", "lessons"].some((key) => key in result)
  );
}

/** Any role may report a rate limit instead of its result. */
export function parseResult<Result>(schema: z.ZodType<Result>, result: unknown): Result {
  const limited = rateLimitedSchema.safeParse(result);
  if (limited.success) {
    const message = "The agent has reached its provider's limit.";
    throw new LaneFailure({ code: "agent.rate_limited", message, retryAfterMs: limited.data.retry_after });
  }
  const parsed = schema.safeParse(result ?? {});
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join(".") || "result"}: ${message}`);
  const message =
    result === undefined ? "The agent reported no result." : `The agent's result is not valid. ${problems.join("; ")}`;
  throw new LaneFailure({ code: "agent.failed", message });
}
