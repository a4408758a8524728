import { z } from "zod";
import { directiveSchema } from "../lessons/lesson.ts";
import { repoSchema } from "../plan/repo.ts";
import { idPageQuerySchema } from "./queries.ts";

export const lessonsQuerySchema = idPageQuerySchema.extend({ repo: repoSchema });
export const lessonQuerySchema = z.strictObject({ repo: repoSchema });
export const lessonRequestSchema = z.strictObject({ repo: repoSchema, ...directiveSchema.shape });
