import { changeRunRequestSchema, loosen } from "@laneway/domain";
import type { z } from "zod";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { withSession } from "../session.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";

interface SetOptions extends OutputOptions {
  parallel?: number;
  priority?: number;
  limit?: [name: string, value: string][];
}

export default function set(id: string, options: SetOptions): Promise<ExitStatus> {
  const { parallel, priority, limit } = options;
  if ((parallel ?? priority ?? limit) === undefined) {
    throw usageError("Nothing to set.", "Give --parallel, --priority or --limit NAME=VALUE.");
  }
  // A limit is a number or a duration, and the schema knows which.
  const written = { parallel, priority, limits: limit && Object.fromEntries(limit) };
  const change = loosen(changeRunRequestSchema, written) as z.input<typeof changeRunRequestSchema>;
  return withSession(async ({ client }) => {
    const run = await client.change(id, change);
    printResult(
      options,
      run,
      () => `Run ${id} is ${run.state}, with parallel ${run.parallel} and priority ${run.priority}.`,
    );
    return EXIT.done;
  });
}
