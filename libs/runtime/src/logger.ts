import { destination as openDestination, pino, stdTimeFunctions, type Logger } from "pino";
import { z } from "zod";
import { readSettings, type Environment } from "./settings.ts";

export type { Logger };

const LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

/** One JSON object per line, on standard error or appended to a file. */
export function createLogger(service: string, env: Environment, destination?: string): Logger {
  const { LOG_LEVEL } = readSettings(env, {
    LOG_LEVEL: z.enum(LEVELS, `must be one of ${LEVELS.join(", ")}`).default("info"),
  });
  return pino(
    {
      level: LOG_LEVEL,
      base: { service },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    openDestination({ dest: destination ?? process.stderr.fd, sync: true, mode: 0o600 }),
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
