import { NO_USAGE } from "@laneway/domain";
import { z } from "zod";
import type { Lease } from "./lease.ts";
import { reportResult } from "./report-result.ts";

/** Hands back a lane that this worker cannot read, as when a newer scheduler has changed its shape. Returns its code. */
export async function refuseAssignment(lease: Lease, problem: z.ZodError): Promise<string> {
  const message = `The worker cannot read its assignment, and may be older than the scheduler. ${z.prettifyError(problem)}`;
  const progress = { serial: 0, usage: NO_USAGE, work: null };
  try {
    return await reportResult(lease, progress, { code: "worker.failed", message: message.slice(0, 4000) });
  } catch {
    return "lease.lost";
  } finally {
    lease.end();
  }
}
