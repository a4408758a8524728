import { z } from "zod";
import { AGENT_FORMS, agentNamedSchema, agentSpecSchema, type AgentSpec } from "./agent-spec.ts";
import { filledTextSchema, oneLine } from "./text.ts";

// Which agents a plan gives each role.

const LONGEST_LADDER = 8;
const LARGEST_PANEL = 8;

/** An agent as a plan names it for a role. */
export type AgentChoice = AgentSpec & { fallback?: AgentChoice | undefined };
export type Reviewer = AgentChoice & { focus?: string | undefined };

type WrittenAgentSpec = z.input<typeof agentSpecSchema>;
type WithKeys<Keys> = Extract<WrittenAgentSpec, string> | (Exclude<WrittenAgentSpec, string> & Keys);
export type WrittenAgent = WithKeys<{ fallback?: WrittenAgent | undefined }>;
type WrittenReviewer = WithKeys<{ fallback?: WrittenAgent | undefined; focus?: string | undefined }>;

/** Each form of an agent, with these further keys. */
function agentWith<Agent, Written>(keys: z.ZodRawShape): z.ZodType<Agent, Written> {
  const forms = Object.values<z.ZodObject>(AGENT_FORMS).map((form) => form.extend(keys));
  // The compiler cannot follow keys through `extend`, so each caller names the types.
  return z.union([agentNamedSchema, ...forms]) as z.ZodType<Agent, Written>;
}

function fallbackOf(agent: z.ZodType): z.ZodType {
  return agent.optional().describe("Takes over while this agent is held by its provider's limit, or cannot log in.");
}

// A fallback may have one of its own. It ends there, since each level triples the forms that a validator has to try.
const fallback = fallbackOf(agentWith({ fallback: fallbackOf(agentSpecSchema) }));

const focus = filledTextSchema
  .max(1000)
  .overwrite(oneLine)
  .optional()
  .describe("What this reviewer looks at most closely, such as security.");

export const agentChoiceSchema = agentWith<AgentChoice, WrittenAgent>({ fallback });
const reviewerSchema = agentWith<Reviewer, WrittenReviewer>({ fallback, focus });

const buildersSchema = z.union([agentChoiceSchema, z.array(agentChoiceSchema).min(1).max(LONGEST_LADDER)]);
const reviewersSchema = z.union([reviewerSchema, z.array(reviewerSchema).min(1).max(LARGEST_PANEL)]);

export const agentsSchema = z.strictObject({
  build: buildersSchema.describe(
    "Writes each task's change. A list is a ladder: each failure or return moves the task to the next agent.",
  ),
  review: reviewersSchema
    .optional()
    .describe("Judges each change. A list is a panel, of which all must accept. Default: the last build agent."),
  plan: agentChoiceSchema
    .optional()
    .describe("Writes tasks from a goal, and rewrites one that keeps failing. Default: the last build agent."),
});
export type Agents = z.output<typeof agentsSchema>;

export const taskAgentsSchema = z.strictObject({
  build: buildersSchema.optional().describe("Builds this task, instead of the plan's build agent or ladder."),
  review: reviewersSchema.optional().describe("Reviews this task, instead of the plan's review agent or panel."),
});
