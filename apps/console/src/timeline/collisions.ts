import { locksOf, scopesOverlap } from "@laneway/domain";
import { z } from "zod";
import type { Evidence } from "./waits.ts";

const scopesSchema = z.object({
  shared: z.array(z.string()).default([]),
  tasks: z
    .array(z.object({ id: z.string(), scope: z.array(z.string()).default(["**"]), mode: z.string().optional() }))
    .default([]),
});

/** Judges by a run's plan, as the API gives it. A task that has left the plan, or only advises, holds no lock. */
export function collisionsIn(plan: unknown): Evidence["collide"] {
  const { shared, tasks } = scopesSchema.parse(plan);
  const scopes = new Map(tasks.filter(({ mode }) => mode !== "advise").map(({ id, scope }) => [id, scope]));
  const locks = (task: string): string[] => locksOf(scopes.get(task) ?? [], shared);
  return (a, b) => scopesOverlap(locks(a), locks(b));
}
