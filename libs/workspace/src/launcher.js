// @ts-check
// The small process that starts git for a service. It is JavaScript so that Node 20 can run it from the source too.
import { spawn } from "node:child_process";

/** Enough for a forge's account of why it refuses a push. */
const STDERR_KEPT = 6000;

/** @type {Map<number, (signal: NodeJS.Signals) => void>} */
const running = new Map();

/** @param {import("./launch.ts").GitCommand & { id: number }} launch */
function start({ id, args, env, cwd, input, maxBytes }) {
  const child = spawn("git", args, { env, cwd, detached: true });
  /** @type {Buffer[]} */
  const chunks = [];
  let size = 0;
  let stderr = "";

  /** @param {NodeJS.Signals} signal */
  const end = (signal) => {
    try {
      // The whole group, since SSH or a hook of a local remote may be what hangs.
      if (child.pid !== undefined) process.kill(-child.pid, signal);
    } catch {
      // It has ended by itself.
    }
  };
  running.set(id, end);
  child.on("error", (error) => answer(id, { trouble: error.message }));
  // Out of file descriptors, the child has no pipes, and only the error above follows.
  if (!child.stdin) return;
  child.stdout.on("data", (chunk) => {
    if (size <= maxBytes) chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) end("SIGKILL");
  });
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
  child.stdin.on("error", () => undefined).end(input);
  child.on("close", (code) => {
    const bytes = Buffer.concat(chunks).subarray(0, Math.min(size, maxBytes));
    answer(id, { code, bytes, stderr, cut: size > maxBytes });
  });
}

/**
 * @param {number} id
 * @param {import("./launch.ts").Ending} ending
 */
function answer(id, ending) {
  running.delete(id);
  process.send?.({ id, ending }, () => undefined);
}

process.on("message", (/** @type {import("./launch.ts").Order} */ order) => {
  try {
    if ("signal" in order) running.get(order.id)?.(order.signal);
    else start(order);
  } catch (error) {
    answer(order.id, { trouble: String(error) });
  }
});
process.on("disconnect", () => process.exit());
// A service manager signals every process at once, and the service needs git for its drain.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
