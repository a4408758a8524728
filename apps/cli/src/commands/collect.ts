import { spanSchema } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { withSession } from "../session.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";
import { answersView } from "../views/answers.ts";

interface CollectOptions extends OutputOptions {
  wait?: string;
  cancelRest?: boolean;
}

export default function collect(id: string, options: CollectOptions): Promise<ExitStatus> {
  const { data: waitMs } = spanSchema.safeParse(options.wait ?? "0s");
  if (waitMs === undefined) throw usageError("--wait takes a duration.", "Give one such as 90s or 5m.");
  return withSession(async ({ client }) => {
    const collection = await client.collect(id, { waitMs, cancelRest: options.cancelRest });
    printResult(options, collection, () => answersView(collection));
    return collection.answers.every(({ answer }) => answer !== null) ? EXIT.done : EXIT.unfinished;
  });
}
