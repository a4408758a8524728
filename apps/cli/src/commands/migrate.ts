import { setTimeout as sleep } from "node:timers/promises";
import { Refusal, spanSchema } from "@laneway/domain";
import { readSettings } from "@laneway/runtime";
import { migrate as applyMigrations } from "@laneway/store";
import { z } from "zod";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";

const RETRY_MS = 1000;

export default async function migrate(options: OutputOptions & { wait?: string }): Promise<ExitStatus> {
  const { data: waitMs } = spanSchema.safeParse(options.wait ?? "0s");
  if (waitMs === undefined) throw usageError("--wait takes a duration.", "Give one such as 90s or 5m.");
  const { DATABASE_URL } = readSettings(process.env, { DATABASE_URL: z.string() });
  const applied = await migrateOnceReachable(DATABASE_URL, performance.now() + waitMs);
  printResult(options, { applied }, () =>
    [...applied.map((name) => `Applied ${name}`), "The database is up to date."].join("\n"),
  );
  return EXIT.done;
}

/** A new Postgres takes a while to start, and Kubernetes waits ever longer before it runs a failed job again. */
async function migrateOnceReachable(url: string, deadline: number): Promise<string[]> {
  for (;;) {
    try {
      return await applyMigrations(url);
    } catch (error) {
      if (!mayPass(error) || performance.now() >= deadline) throw error;
      await sleep(RETRY_MS);
    }
  }
}

/** Waiting mends no certificate, whichever side has refused it, and would only hide the reason for minutes. */
function mayPass(error: unknown): boolean {
  return error instanceof Refusal && error.code === "database.unavailable" && !/\bcertificate\b/i.test(error.message);
}
