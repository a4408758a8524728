import { statSync } from "node:fs";
import { errorCode } from "../error-code.ts";
import type { Exit, ProcessSpec } from "./launch.ts";

/** Errors that trying again cannot mend, in the C library's words. All others may pass. */
const PERMANENT_CAUSES = new Map([
  ["ENOENT", "no such file or directory"],
  ["EACCES", "permission denied"],
  ["EPERM", "operation not permitted"],
  ["ENOEXEC", "exec format error"],
  ["ENOTDIR", "not a directory"],
  ["EISDIR", "is a directory"],
  ["ELOOP", "too many levels of symbolic links"],
  ["ENAMETOOLONG", "file name too long"],
  ["E2BIG", "argument list too long"],
]);

/** For a sandbox's launcher that has ended without starting the program, and has said why. */
export function failureInSandbox(complaint: string): Exit {
  const [, program, cause] = /^[\w-]+: execvp (.*): (.*)$/m.exec(complaint) ?? [];
  if (cause === undefined) return unspawnable(false, `Cannot set up the sandbox: ${complaint}`);
  const isPermanent = [...PERMANENT_CAUSES.values()].includes(cause.toLowerCase());
  return unspawnable(isPermanent, `Cannot start "${program}" in the sandbox: ${cause.toLowerCase()}.`);
}

export function spawnFailure(error: unknown, { argv, cwd }: ProcessSpec): Exit {
  // A missing folder gives the same error as a missing program, but the next lane makes it anew.
  if (!isFolder(cwd)) return unspawnable(false, `Cannot start "${argv[0]}": the folder ${cwd} does not exist.`);
  const code = errorCode(error);
  const cause = PERMANENT_CAUSES.get(code ?? "");
  return unspawnable(cause !== undefined, `Cannot start "${argv[0]}": ${cause ?? code ?? String(error)}.`);
}

/** A NUL would end an option of the sandbox and begin another. Messages quote no value: it may be a secret. */
export function specFailure({ argv, cwd, env }: ProcessSpec): Exit | undefined {
  if (!argv[0]) return unspawnable(true, "The command names no program.");
  if ([cwd, ...argv].some((text) => text.includes("\0")))
    return unspawnable(true, "The command holds a NUL character.");
  const [name] = Object.entries(env).find(([key, value]) => !/^[^=]+$/.test(key) || (key + value).includes("\0")) ?? [];
  if (name === undefined) return undefined;
  return unspawnable(true, `The variable ${JSON.stringify(name)} has an invalid name or holds a NUL character.`);
}

function unspawnable(permanent: boolean, message: string): Exit {
  return { kind: "unspawnable", permanent, message };
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
