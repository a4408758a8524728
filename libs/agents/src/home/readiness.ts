import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { findProgram } from "@laneway/process";
import { usersFolder } from "./agent-home.ts";
import type { Needs, WorkerVariables } from "./needs.ts";
import { secretsInText, secretsInVariables } from "./secrets.ts";

/** Null when it is not there. Undefined for a path inside the repository, which only a lane can look for. */
export function locateProgram({ program }: Needs, env: WorkerVariables): string | null | undefined {
  if (program.includes("/") && !isAbsolute(program)) return undefined;
  return findProgram(program, env.PATH) ?? null;
}

function holdsSecret(file: string): boolean {
  try {
    return secretsInText(readFileSync(file, "utf8")).length > 0;
  } catch {
    return false;
  }
}

/** The variable or file from which the agent would get a log-in. Only its provider can say whether that is good. */
export function findLogin(needs: Needs, env: WorkerVariables): string | undefined {
  const variable = Object.entries(env).find(
    ([name, value]) => value && needs.variables?.test(name) && secretsInVariables({ [name]: value }).length > 0,
  );
  if (variable) return variable[0];
  const folders = needs.folders?.(env) ?? [];
  const logins = folders.flatMap((folder) => (folder.login ? join(usersFolder(folder, env), folder.login) : []));
  const settings = folders.flatMap((folder) =>
    (folder.settings ?? []).map((name) => join(usersFolder(folder, env), name)),
  );
  return logins.find((file) => existsSync(file)) ?? settings.find(holdsSecret);
}
