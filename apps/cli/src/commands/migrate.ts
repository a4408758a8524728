import { readSettings } from "@laneway/runtime";
import { migrate as applyMigrations } from "@laneway/store";
import { z } from "zod";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";

export default async function migrate(options: OutputOptions): Promise<ExitStatus> {
  const { DATABASE_URL } = readSettings(process.env, { DATABASE_URL: z.string() });
  const applied = await applyMigrations(DATABASE_URL);
  printResult(options, { applied }, () =>
    [...applied.map((name) => `Applied ${name}`), "The database is up to date."].join("\n"),
  );
  return EXIT.done;
}
