import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { LaneFailure } from "@laneway/domain";
import type { Environment } from "@laneway/runtime";
import type { WorkerSettings } from "../settings.ts";

type Variables = Record<string, string>;

const INHERITED = /^(PATH|USER|LANG|LANGUAGE|LC_[A-Z]+|TZ)$/;

/** Version managers find their toolchains through `HOME`, and a lane has a home of its own. */
const TOOLCHAIN_ROOTS = {
  RUSTUP_HOME: ".rustup",
  PYENV_ROOT: ".pyenv",
  RBENV_ROOT: ".rbenv",
  VOLTA_HOME: ".volta",
  ASDF_DATA_DIR: ".asdf",
  MISE_DATA_DIR: ".local/share/mise",
};

function pick(env: Environment, names: readonly string[]): Variables {
  return Object.fromEntries(names.flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]])));
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return "laneway";
  }
}

/** All that a lane's programs inherit from the worker. Everything else is left out, so no credential leaks by default. */
export function inheritedVariables({ env, agentEnv }: WorkerSettings): Variables {
  const roots = Object.entries(TOOLCHAIN_ROOTS).map(
    ([name, folder]) => [name, env[name] ?? join(env.HOME ?? "/", folder)] as const,
  );
  return {
    USER: userName(),
    ...Object.fromEntries(roots.filter(([, path]) => existsSync(path))),
    ...pick(env, [...Object.keys(env).filter((name) => INHERITED.test(name)), ...agentEnv]),
  };
}

/** The secrets that one command has asked for. */
export function secretVariables({ env, secrets }: WorkerSettings, names: readonly string[]): Variables {
  for (const name of names) {
    const allowed = secrets === "any" || secrets.includes(name);
    if (allowed && env[name] !== undefined) continue;
    const why = allowed ? "which is not set on the worker" : "which the worker's LANEWAY_SECRETS does not list";
    throw new LaneFailure({ code: "secret.refused", message: `The plan asks for the secret ${name}, ${why}.` });
  }
  return pick(env, names);
}
