import { GitError, GitInterrupted } from "./git-errors.ts";

/** Git itself has said no. A call that Laneway ended says nothing about the repository, and is never worked around. */
export function isRefusal(error: unknown): error is GitError {
  return error instanceof GitError && !(error instanceof GitInterrupted);
}
