import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { Refusal } from "@laneway/domain";
import { z } from "zod";

export type Environment = Readonly<Record<string, string | undefined>>;

/** A comma-separated list. */
export const listSetting = z
  .string()
  .transform((text) =>
    text
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean),
  )
  .default([]);

export function countSetting(least: number): z.ZodType<number> {
  const error = `must be a whole number of at least ${least}`;
  return z.coerce.number({ error }).int(error).min(least, error);
}

/** Reads `LANEWAY_<key>` for each key, and names every bad one at once. Values may be secret, so none is quoted. */
export function readSettings<Shape extends z.ZodRawShape>(
  env: Environment,
  shape: Shape,
): z.output<z.ZodObject<Shape>> {
  const given = Object.fromEntries(Object.keys(shape).map((key) => [key, env[`LANEWAY_${key}`]?.trim() || undefined]));
  const parsed = z.object(shape).safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path: [key = ""], message }) => {
    return `LANEWAY_${String(key)} ${given[String(key)] === undefined ? "is not set" : message}.`;
  });
  throw new Refusal("invalid", {
    code: "setting.invalid",
    message: problems.join(" "),
    action: "Set it in the environment. docs/settings.md lists every setting.",
  });
}

/** `LANEWAY_HOME`, or the platform's data folder. */
export function homeOf(env: Environment): string {
  if (env.LANEWAY_HOME) return resolve(env.LANEWAY_HOME);
  const user = env.HOME || homedir();
  if (process.platform === "darwin") return join(user, "Library", "Application Support", "laneway");
  return join(env.XDG_DATA_HOME || join(user, ".local", "share"), "laneway");
}
