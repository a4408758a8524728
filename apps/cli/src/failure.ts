import { inspect } from "node:util";
import { Refusal, type RefusalKind } from "@laneway/domain";
import { CommanderError } from "commander";
import { EXIT, type ExitStatus } from "./exit-status.ts";
import { note, type OutputOptions, printJson, stderrColors } from "./terminal/output.ts";
import { plainText } from "./terminal/plain-text.ts";

const STATUS: Record<RefusalKind, ExitStatus> = {
  invalid: EXIT.badInput,
  too_large: EXIT.badInput,
  forbidden: EXIT.badInput,
  not_found: EXIT.badInput,
  conflict: EXIT.badInput,
  unauthenticated: EXIT.environment,
  throttled: EXIT.environment,
  unavailable: EXIT.environment,
};

export function reportFailure(error: unknown, { json }: OutputOptions): ExitStatus {
  const { kind, reason } = asRefusal(error);
  if (json) printJson({ error: reason });
  else note(`${stderrColors.red("Error:")} ${plainText(reason.message)}\n${plainText(reason.action)}`.trimEnd());
  return STATUS[kind];
}

export function usageError(message: string, action: string): Refusal {
  return new Refusal("invalid", { code: "usage.invalid", message, action });
}

export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof CommanderError) {
    const message = error.code === "commander.help" ? "Name a command." : error.message.replace(/^error: /, "");
    return usageError(message, "See `laneway --help`, or `laneway COMMAND --help`.");
  }
  if (error instanceof Error && "syscall" in error) {
    const action = "Check the permissions and the free space of what it names.";
    return new Refusal("unavailable", { code: "system.failed", message: error.message, action });
  }
  const action = "This is a bug in Laneway. Please report it with this text.";
  return new Refusal("unavailable", { code: "internal", message: inspect(error), action });
}
