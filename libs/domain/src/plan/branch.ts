import { textSchema } from "./text.ts";

/** What `git check-ref-format --branch` refuses, and `@`, which git reads as HEAD. */
const FORBIDDEN = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|^[-/]|[./]$|^(HEAD|@|)$/u;

export const branchSchema = textSchema
  .max(250)
  .refine(
    (name) => !FORBIDDEN.test(name),
    "must be a branch name that git accepts, such as laneway/invoices: no leading dash, no space, and none of .. ~ ^ : ? * [ \\",
  )
  .refine((name) => !name.startsWith("refs/"), "must be the branch's short name, without refs/heads/");
