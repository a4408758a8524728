import { text } from "node:stream/consumers";
import { startProcess } from "../run/start-process.ts";
import type { Sandbox } from "../sandbox/open-sandbox.ts";
import { PrivateNetwork } from "./private-network.ts";

const PROBE_TIMEOUT_MS = 30_000;
const ANY_FREE_PORT = { host: "127.0.0.1", port: 50_000, onConnection: () => undefined };

/** Why programs cannot be given a network of their own here, or null if they can. It tries that for real. */
export async function whyNoPrivateNetwork(sandbox: Sandbox): Promise<string | null> {
  if (sandbox.kind !== "bubblewrap") return sandbox.why;
  let network: PrivateNetwork | undefined;
  try {
    network = await PrivateNetwork.open(sandbox, [ANY_FREE_PORT]);
    const program = startProcess({
      argv: ["/bin/sh", "-c", ":"],
      cwd: "/",
      env: {},
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
      sandbox,
      confinement: { writable: [], readable: [], hidden: [] },
      network,
    });
    program.stdin.end();
    program.stdout.resume();
    const [complaint, exit] = await Promise.all([text(program.stderr), program.exited]);
    if (exit.kind === "exited" && exit.code === 0) return null;
    return `a network namespace cannot be entered (${complaint.trim() || exit.kind})`;
  } catch (error) {
    return `a network namespace cannot be made (${error instanceof Error ? error.message : String(error)})`;
  } finally {
    network?.close();
  }
}
