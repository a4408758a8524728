import type { Check, Failure } from "@laneway/domain";
import { endOfOutput, type ShellFailure } from "@laneway/lane";

/** Why a commit has not passed the gate's checks. */
export interface Red extends ShellFailure {
  /** What went wrong: a command failed, the change broke a service, or a command changed the files under test. */
  cause: "setup" | "check" | "service" | "modified_tree";
  /** Null when it was not a check's doing. */
  check: Check | null;
  /** The words that `how` follows. */
  subject: string;
  /** Those words name a hidden check, though it may not be `check`. */
  namesHidden?: boolean;
}

const MODIFIED_TREE_ADVICE =
  "So the files that passed are not the ones that would land. Run that command and deliver what it changes, " +
  "or have git ignore what is only its output. A plan runs such a command after each builder by listing it under `fix`.";

export function nameOf(check: Check | null): string {
  return check ? `The check \`${check.run}\`` : "The plan's setup command";
}

/** For a check that has failed, or with null, for `setup`. */
export function redCommand(check: Check | null, { how, output }: ShellFailure): Red {
  return { cause: check ? "check" : "setup", check, subject: nameOf(check), how, output };
}

export function checkFailed({ cause, check, subject, how, output, namesHidden }: Red, where = ""): Failure {
  const message = `${subject} ${how}${where}.${cause === "setup" ? endOfOutput(output) : ""}`;
  const details = { output, ...((namesHidden || check?.hidden) && { isHidden: true }) };
  if (cause !== "modified_tree") return { code: "check.failed", message, ...details };
  return { code: "check.modified_tree", message: `${message} ${MODIFIED_TREE_ADVICE}`, ...details };
}
