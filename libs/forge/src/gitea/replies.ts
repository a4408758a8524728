import { z } from "zod";

// Only the fields that are read.

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");

export const anything = z.unknown();
export const userReply = z.object({ id: z.number(), login: z.string() });
export const repositoryReply = z.object({ id: z.number(), default_branch: z.string() });
export const commentReply = z.object({ id: z.number(), body: text, user: userReply.nullable() });

export const issueReply = z.object({
  id: z.number(),
  number: z.number(),
  title: z.string(),
  body: text,
  state: z.string(),
  pull_request: z.unknown().optional(),
  user: userReply.nullable(),
  original_author: text,
  labels: z.array(z.object({ name: z.string() })).nullable(),
  milestone: z.object({ title: z.string() }).nullable(),
  repository: z.object({ id: z.number(), full_name: z.string() }).nullable(),
});

const side = z.object({ label: z.string(), repo_id: z.number() });
export const pullReply = z.object({
  id: z.number(),
  number: z.number(),
  html_url: z.string(),
  title: z.string(),
  body: text,
  merged: z.boolean(),
  head: side,
  base: side,
});

export const branchReply = z.object({
  enable_status_check: z.boolean(),
  status_check_contexts: z.array(z.string()).nullable(),
});

export const statusReply = z.object({
  id: z.number(),
  context: z.string(),
  status: z.string(),
  description: text,
  target_url: text,
});
