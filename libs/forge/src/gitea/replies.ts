import { z } from "zod";

// Only the fields that are read.

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");

export const anything = z.unknown();
export const userReply = z.object({ id: z.number(), login: z.string() });
export const repositoryReply = z.object({
  id: z.number(),
  default_branch: z.string(),
  default_merge_style: text,
  permissions: z.object({ push: z.boolean() }).nullish(),
});
export const commentReply = z.object({ id: z.number(), body: text, user: userReply.nullable(), original_author: text });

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

const side = z.object({ label: z.string(), repo_id: z.number(), sha: text });
export const pullReply = z.object({
  id: z.number(),
  number: z.number(),
  html_url: z.string(),
  title: z.string(),
  body: text,
  state: z.string(),
  updated_at: z.string(),
  merged: z.boolean(),
  merge_commit_sha: text,
  head: side,
  base: side,
});

export const reviewReply = z.object({
  id: z.number(),
  state: z.string(),
  body: text,
  dismissed: z.boolean(),
  comments_count: z.number(),
  user: userReply.nullable(),
});

/** `position` is a line of the new file and `original_position` one of the old. The other is 0. */
export const lineCommentReply = z.object({
  id: z.number(),
  body: text,
  path: z.string(),
  position: z.number(),
  original_position: z.number(),
  resolver: userReply.nullable(),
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
