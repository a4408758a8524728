import { directiveSchema, repoSchema } from "@laneway/domain";
import { z } from "zod";
import { idPageQuerySchema } from "./queries.ts";

export const lessonsQuerySchema = idPageQuerySchema.extend({ repo: repoSchema });
export const lessonQuerySchema = z.strictObject({ repo: repoSchema });
export const lessonRequestSchema = z.strictObject({ repo: repoSchema, ...directiveSchema.shape });
