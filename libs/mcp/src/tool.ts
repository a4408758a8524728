import type { Client } from "@laneway/client";
import { spanSchema } from "@laneway/domain";
import { z } from "zod";

/** What the tools need of whoever hosts them. */
export interface Surroundings {
  withClient<Result>(work: (client: Client) => Promise<Result>): Promise<Result>;
  /** What the gateway is told for a repository as the agent wrote it, or for none. */
  resolveRepo(written: string | undefined): Promise<string>;
  /** The same where a forge is needed, so that a checkout stands for its origin. */
  resolveRepoOnForge(written: string | undefined): Promise<string>;
}

export interface ToolContext extends Surroundings {
  /** Aborts when the agent cancels the call. */
  signal: AbortSignal;
}

export interface Tool<Input extends z.ZodType = z.ZodType> {
  description: string;
  /** Hosts use this to decide what to ask their user about. */
  effect: "reads" | "changes" | "destroys";
  input: Input;
  /** Gets the input as it was written, once `input` has accepted it, since the gateway does the converting. */
  perform(input: z.input<Input>, context: ToolContext): Promise<object | string>;
}

export function tool<Input extends z.ZodType>(definition: Tool<Input>): Tool {
  return definition;
}

export const runField = z.string().describe("The run's id.");
export const taskField = z.string().describe("The task's id.");

/** Many hosts give up on a call after a minute. */
export const waitField = spanSchema.pipe(z.number().max(50_000, "must be at most 50s; call again to wait longer"));
