import type { Scene } from "./index.ts";

/** What the lanes of a finished run have told its followers, by code. */
export async function announced({ client }: Scene, run: string) {
  const told: Record<string, unknown> = {};
  for await (const { type, code, message } of client.events(run, 0)) {
    if (type === "lane.note" || type === "lane.warning") told[code!] = message;
    if (type === "run.done") break;
  }
  return told;
}
