import { z } from "zod";

export const previewSchema = z.object({
  plan_digest: z.string(),
  tasks: z.number(),
  /** How the tasks would start, by dependencies and locks, if all took equally long and `parallel` had no limit. */
  waves: z.array(z.array(z.string())),
  /** Each task that would wait for a scope, with the tasks that it would wait for last. */
  conflicts: z.array(z.object({ task: z.string(), overlaps: z.array(z.string()) })),
  /** The tasks that follow one another, by dependency or lock, from the first wave to the last. */
  longest_chain: z.array(z.string()),
  suggested_parallel: z.number(),
  /** The scope entries that cost the most waiting, which `shared` would free. */
  hot_paths: z.array(z.object({ path: z.string(), tasks: z.number(), waves_waited: z.number() })),
});
export type Preview = z.infer<typeof previewSchema>;
