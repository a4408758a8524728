import { z } from "zod";

/** An adviser's answer is cut at this many characters. */
export const LONGEST_ANSWER = 20_000;

/** `length` and `digest`, a SHA-256, are those of the whole answer. */
export const answerSchema = z.object({ text: z.string(), length: z.number(), digest: z.string(), cut: z.boolean() });
export type Answer = z.infer<typeof answerSchema>;

/** What a triage lane found. Only `fixed` keeps a task from running, and only with evidence. */
export const triageVerdictSchema = z.discriminatedUnion("verdict", [
  z.object({ verdict: z.literal("fixed"), evidence: z.string().trim().min(1), commit: z.string() }),
  z.object({ verdict: z.literal("open"), summary: z.string().nullable() }),
]);
export type TriageVerdict = z.infer<typeof triageVerdictSchema>;
