import { z } from "zod";

export const approveRunRequestSchema = z.strictObject({ digest: z.string() });
export const approveTaskRequestSchema = z.strictObject({ commit: z.string() });
