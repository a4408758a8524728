import { userInfo } from "node:os";
import { LaneFailure } from "@laneway/domain";
import type { Environment } from "@laneway/runtime";
import type { WorkerSettings } from "../settings.ts";
import type { Variables } from "../toolchains/shell-variables.ts";

const INHERITED = /^(PATH|USER|LANG|LANGUAGE|LC_[A-Z]+|TZ)$/;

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

/** What every lane inherits, on a laptop or not. Only what is listed is passed on, so no credential leaks by default. */
export function inheritedVariables(env: Environment): Variables {
  return {
    USER: userName(),
    ...pick(
      env,
      Object.keys(env).filter((name) => INHERITED.test(name)),
    ),
  };
}

/** Those that LANEWAY_AGENT_ENV names. */
export function handedOutVariables({ env, agentEnv }: WorkerSettings): Variables {
  return pick(env, agentEnv);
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
