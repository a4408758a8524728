import { z } from "zod";
import { textSchema } from "./text.ts";

const argvSchema = z
  .array(textSchema)
  .min(1)
  .refine(([program]) => program?.trim() !== "", "must start with the name of a program");

/** Which program does a role's work. */
export const agentSpecSchema = z.strictObject({
  command: argvSchema.describe("A program and its arguments. It gets the prompt on standard input."),
});
export type AgentSpec = z.output<typeof agentSpecSchema>;

export const agentsSchema = z.strictObject({
  build: agentSpecSchema.describe("Writes each task's change."),
  review: agentSpecSchema.optional().describe("Judges each change. Default: the build agent."),
  plan: agentSpecSchema
    .optional()
    .describe("Writes tasks from a goal, and rewrites one that keeps failing. Default: the build agent."),
});
export type Agents = z.output<typeof agentsSchema>;

export const taskAgentsSchema = z.strictObject({
  build: agentSpecSchema.optional().describe("Builds this task, instead of the plan's build agent."),
  review: agentSpecSchema.optional().describe("Reviews this task, instead of the plan's review agent."),
});

/** Agents with one name share a provider's rate limit, so a hold on one holds them all. */
export function agentName(agent: AgentSpec): string {
  return agent.command.join(" ").slice(0, 200);
}
