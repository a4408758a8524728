import { openSandbox, SandboxUnavailable } from "@laneway/process";
import { isRemote, withSession } from "../session.ts";
import type { Finding } from "./finding.ts";

/** Starts the local stack if need be, which is the only proof that it can start. */
export async function checkServers(): Promise<Finding> {
  await withSession(({ client }) => client.runs({ limit: 1 }));
  const message = isRemote() ? "The gateway answers, and takes the token." : "Postgres, NATS and the services start.";
  return { check: "servers", state: "ok", message };
}

export async function checkSandbox(): Promise<Finding> {
  const [check, mode] = ["sandbox", process.env.LANEWAY_SANDBOX];
  const risk = "Agents can read and write whatever you can";
  if (mode === "off")
    return { check, state: "warning", message: `${risk}: LANEWAY_SANDBOX is off.`, action: "Unset LANEWAY_SANDBOX." };
  try {
    const { kind } = await openSandbox("required");
    const message = kind === "landlock" ? "Landlock works, but bubblewrap does not." : "bubblewrap works.";
    return { check, state: "ok", message };
  } catch (error) {
    if (!(error instanceof SandboxUnavailable)) throw error;
    if (mode === "required") return { check, state: "failed", message: `${error.why}.`, action: error.action };
    return {
      check,
      state: "warning",
      message: `${risk}: ${error.why}.`,
      action: error.action.replace(/, or set .*/, "."),
    };
  }
}
