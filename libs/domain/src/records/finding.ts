import { z } from "zod";

export const findingSchema = z.object({
  message: z.string().min(1),
  file: z.string().optional(),
  line: z.int().optional(),
});
export type Finding = z.infer<typeof findingSchema>;
