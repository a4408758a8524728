import { relative, resolve } from "node:path";
import type { ScopeGuard } from "@laneway/agents";
import { allowedPaths, inScope } from "@laneway/domain";
import { isBehindLink, isWithin, statsOf } from "../plain-files.ts";
import type { Workbench } from "./workbench.ts";

/**
 * Tells a builder of a write that would have its change sent back, before it has built on that. The reviewer is still
 * what enforces the scope, so in doubt a write is let through.
 */
export function scopeGuard({ lane: { assignment }, worktree }: Workbench): ScopeGuard | undefined {
  if (assignment.kind !== "build") return undefined;
  const scope = allowedPaths(assignment.task, assignment.settings);
  return {
    async refusalOf(given) {
      const file = resolve(worktree.dir, given);
      const path = relative(worktree.dir, file);
      if (!isWithin(worktree.dir, file) || isWithin(".git", path) || inScope(scope, path)) return null;
      const mayLeadElsewhere = isBehindLink(worktree.dir, path) || statsOf(file)?.isSymbolicLink();
      if (mayLeadElsewhere || (await worktree.neverCommits(path).catch(() => true))) return null;
      return (
        `${path} is outside your task's scope, and a change to it would be refused. ` +
        `If the task needs it, report ${JSON.stringify({ status: "blocked", scope: [path] })}: your work is kept, and you continue once that path is free. ` +
        "Put scratch files in $TMPDIR. To take back an earlier change there, use git or rm in the shell."
      );
    },
  };
}
