import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@laneway/domain";
import { whenMissing } from "./password.ts";
import { outputOf } from "./programs/output-of.ts";

const WAIT_LIMIT_MS = 30_000;

/**
 * Waits for a server whose parent has just died to shut down. Postgres clears a dead server's file itself, but not
 * when the number in it has passed to another program, as it does after a reboot.
 */
export async function clearPostmasterPid(cluster: string): Promise<void> {
  const file = join(cluster, "postmaster.pid");
  for (const deadline = Date.now() + WAIT_LIMIT_MS; ; await sleep(50)) {
    const pid = Number.parseInt(await readFile(file, "utf8").catch(whenMissing), 10);
    if (!(pid > 0 && (await isPostmaster(pid)))) return rm(file, { force: true });
    if (Date.now() > deadline) {
      throw new Refusal("unavailable", {
        code: "stack.data_in_use",
        message: `Another Postgres, process ${pid}, is using ${cluster}.`,
        action: `Stop it with \`kill -INT ${pid}\`.`,
      });
    }
  }
}

async function isPostmaster(pid: number): Promise<boolean> {
  const commandLine =
    process.platform === "linux"
      ? readFile(`/proc/${pid}/cmdline`, "utf8")
      : outputOf("ps", ["-o", "command=", "-p", String(pid)]);
  return /postgres[\0 ]-D/.test(await commandLine.catch(() => ""));
}
