import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { MAX_PLAN_BYTES, Refusal } from "@laneway/domain";
import { readPlan } from "@laneway/plan-file";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export async function loadPlan(file: string): Promise<ReturnType<typeof readPlan>> {
  // One byte past the limit is enough to have a file refused, however large it is.
  const bytes = await buffer(createReadStream(file, { end: MAX_PLAN_BYTES })).catch((error: NodeJS.ErrnoException) => {
    throw new Refusal("invalid", {
      code: "plan.unreadable",
      message: `Cannot read ${file}: ${CAUSES[error.code ?? ""] ?? error.message}.`,
      action: "Name a plan file. `laneway init` writes one to start from.",
    });
  });
  return readPlan(bytes, { name: file });
}
