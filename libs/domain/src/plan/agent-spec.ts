import { z } from "zod";
import { textSchema } from "./text.ts";

const argvSchema = z
  .array(textSchema)
  .min(1)
  .refine(([program]) => program?.trim() !== "", "must start with the name of a program");

export const BUILT_IN_AGENTS = ["claude", "codex", "gemini", "opencode"] as const;
export type BuiltInAgent = (typeof BUILT_IN_AGENTS)[number];
const builtInSchema = z.enum(BUILT_IN_AGENTS);

const priceSchema = z.number().min(0).max(1_000_000);
const pricesSchema = z.strictObject({
  input: priceSchema.describe("US dollars per million tokens that the model reads."),
  output: priceSchema.describe("US dollars per million tokens that the model writes."),
  cached: priceSchema.optional().describe("US dollars per million tokens read from a cache. Default: as input."),
});
export type Prices = z.output<typeof pricesSchema>;

const modelFields = {
  model: z
    .string()
    .regex(/^[^\s\p{Cc}-][^\s\p{Cc}]{0,199}$/u, "must be a model's name, without spaces and with no dash first")
    .optional()
    .describe("The model, as the agent names it. Default: the agent's own."),
  prices: pricesSchema.optional().describe("Turns tokens into cost where the agent reports none."),
};

/** From the lowest to the highest. */
export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;
export type Effort = (typeof EFFORTS)[number];

const builtInSpecSchema = z.strictObject({
  use: builtInSchema.describe("A built-in agent."),
  ...modelFields,
  effort: z.enum(EFFORTS).optional().describe("How hard the model thinks. Default: the agent's own."),
});
export const agentNamedSchema = builtInSchema.transform((use): z.output<typeof builtInSpecSchema> => ({ use }));

export const AGENT_FORMS = {
  builtIn: builtInSpecSchema,
  command: z.strictObject({
    command: argvSchema.describe("A program and its arguments. It gets the prompt on standard input."),
  }),
  acp: z.strictObject({
    acp: argvSchema.describe("A program that speaks the Agent Client Protocol, and its arguments."),
    ...modelFields,
  }),
};

/** One program that can do a role's work. */
export const agentSpecSchema = z.union([agentNamedSchema, AGENT_FORMS.builtIn, AGENT_FORMS.command, AGENT_FORMS.acp]);
export type AgentSpec = z.output<typeof agentSpecSchema>;

/** Agents with one name share a provider's rate limit, so a hold on one holds them all. */
export function agentName(agent: AgentSpec): string {
  if ("command" in agent) return agent.command.join(" ").slice(0, 200);
  const program = "use" in agent ? agent.use : agent.acp.join(" ");
  return (agent.model === undefined ? program : `${program} (${agent.model})`).slice(0, 200);
}

/** The parts of what `agentName` gives. */
export function agentAndModel(name: string): { agent: string; model: string | null } {
  const [, agent = name, model = null] = /^(.+) \((\S+)\)$/s.exec(name) ?? [];
  return { agent, model };
}
