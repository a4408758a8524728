import { Refusal } from "@laneway/domain";
import { isRemote } from "../session.ts";
import { warn } from "../terminal/output.ts";
import { plainText } from "../terminal/plain-text.ts";
import { checkGit } from "./check-git.ts";
import { checkSandbox } from "./check-machine.ts";

export interface Work {
  /** False when the command itself has nothing merged, so that an old git may do. */
  lands?: boolean;
  /** True when the command uses the local stack even if LANEWAY_URL is set. */
  alwaysLocal?: boolean;
}

/** Otherwise an old git would show only at the first merge, after agents were paid, and a missing sandbox never. */
export async function checkBeforeWork({ lands = true, alwaysLocal = false }: Work): Promise<void> {
  // A remote gateway's workers have their own git and sandbox.
  if (isRemote() && !alwaysLocal) return;
  await Promise.all([requireGit(lands), warnOfMissingSandbox()]);
}

async function requireGit(lands: boolean): Promise<void> {
  const finding = await checkGit();
  if (finding.state === "ok") return;
  const { message, action } = finding;
  if (lands && finding.state === "failed")
    throw new Refusal("unavailable", { code: "program.missing", message, action });
  warn(`${message} ${action}`);
}

async function warnOfMissingSandbox(): Promise<void> {
  // With `off` the user has chosen to go without, and with `required` the workers refuse to start and say why.
  if (["off", "required"].includes(process.env.LANEWAY_SANDBOX ?? "")) return;
  const finding = await checkSandbox();
  if (finding.state === "ok") return;
  const accept = "To work without one and without this warning, set LANEWAY_SANDBOX=off.";
  warn(plainText(`There is no sandbox. ${finding.message}\n${finding.action}\n${accept}`));
}
