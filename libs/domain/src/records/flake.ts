import { z } from "zod";

/** A command is known by this much of its text. */
export const FLAKE_COMMAND_CHARS = 2000;

/** A check that has both failed and passed on one tree. `how` and `output` are those of the run that failed. */
export const flakeSchema = z.object({
  run: z.string(),
  how: z.string(),
  output: z.string(),
  isHidden: z.boolean().optional(),
});
export type Flake = z.infer<typeof flakeSchema>;

/** What a repository remembers of a check that has flaked. `times` counts the lanes that have seen it do so. */
export const knownFlakeSchema = z.object({ run: z.string(), times: z.number() });
export type KnownFlake = z.infer<typeof knownFlakeSchema>;
