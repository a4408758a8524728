import { existsSync } from "node:fs";
import { homedir } from "node:os";
import type { Confine } from "@laneway/domain";
import { openSandbox, whyNoPrivateNetwork } from "@laneway/process";
import type { Finding } from "./finding.ts";

/** Why the local stack could not confine a lane, or null if it could. */
export async function whyUnconfinableHere(): Promise<string | null> {
  return whyNoPrivateNetwork(await openSandbox(process.env.LANEWAY_SANDBOX === "off" ? "off" : "auto"));
}

export async function checkConfinement({ hosts = [], paths = [] }: Confine): Promise<Finding> {
  const check = "confine";
  const why = await whyUnconfinableHere();
  if (why !== null) {
    const action = "Make the sandbox work, or take `confine` out of the plan.";
    return { check, state: "failed", message: `No lane can be confined here: ${why}.`, action };
  }
  const missing = paths.filter((path) => !existsSync(path.replace(/^~/, homedir)));
  if (missing.length > 0) {
    const message = `confine.paths has ${missing.join(", ")}, which this machine lacks.`;
    return { check, state: "warning", message, action: "Correct the path, or take it out." };
  }
  const reachable = hosts.length > 0 ? `${hosts.join(", ")} and their agent's provider` : "their agent's provider";
  return { check, state: "ok", message: `Lanes reach only ${reachable}.` };
}
