import { once } from "node:events";
import { EXIT } from "./exit-status.ts";

/** A launcher such as npx passes on the Ctrl-C that the terminal has already delivered. */
const ECHO_MS = 500;

let interrupted: AbortSignal | undefined;

/** Aborts on SIGINT or SIGTERM, so that the command can wind down. A later Ctrl-C ends the process at once. */
export function interruption(): AbortSignal {
  return (interrupted ??= listen());
}

function listen(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  process.on("SIGTERM", () => controller.abort());
  process.on("SIGINT", () => {
    firstAt ??= performance.now();
    if (performance.now() - firstAt > ECHO_MS) process.exit(EXIT.abandoned);
    controller.abort();
  });
  return controller.signal;
}

export async function aborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}
