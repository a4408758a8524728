import type { AgentSettings } from "../home/needs.ts";
import type { Cloud } from "./clouds.ts";

/** An API that takes a key which does not change. The worker's proxy can hold such a key in the lane's place. */
export interface KeyedProvider {
  baseUrl: string;
  keys: readonly string[];
  /** Headers that carry a key, besides the usual ones. */
  keyHeaders?: readonly string[];
}

/** How an agent logs in with the settings that it has. Only its provider can say whether the log-in is good. */
export interface LogIn {
  /** The variable, file or account that pays. Null if none was found. */
  source: string | null;
  providers?: readonly KeyedProvider[];
  /** Keys among the settings that the agent has no use for. */
  spareKeys?: readonly string[];
  /**
   * The settings of a lane whose keys the proxy holds. They lead each provider to the address that `addressOf` gives,
   * and lack the log-ins that a key has displaced.
   */
  behindProxy?(settings: AgentSettings, addressOf: (provider: KeyedProvider) => string): AgentSettings;
  /** The sources of the log-ins that no proxy can hold, so that a lane has to be able to read them. */
  readable?: readonly string[];
  /** What the agent has to reach without the proxy. */
  directUrls?: readonly string[];
  /** Those whose usual credentials it uses. */
  clouds?: readonly Cloud[];
  /** What the user should know before a run: that the log-in cannot work, or is not the one that they expect. */
  caveat?: Caveat | undefined;
}

export interface Caveat {
  message: string;
  action: string;
}

export function keyDisplacesSubscription(program: string, source: string): Caveat {
  return {
    message: `${program} pays with the key in ${source}, and not with your subscription.`,
    action: "To use the subscription, remove that key from the shell or the file.",
  };
}

const KEY_HEADER = /key|token|auth|secret/i;

/** The keys among the headers that a user has told the agent to send. */
export function keysInHeaders(headers: Iterable<readonly [string, string]>): { keys: string[]; keyHeaders: string[] } {
  const secret = [...headers].filter(([name]) => KEY_HEADER.test(name));
  return {
    keys: secret.map(([, value]) => value.trim().replace(/^(Bearer|Basic) +/i, "")).filter((key) => key !== ""),
    keyHeaders: secret.map(([name]) => name.trim().toLowerCase()),
  };
}

/** Leaves out what is missing or empty. */
export function present(...values: (string | null | undefined)[]): string[] {
  return values.filter((value): value is string => Boolean(value));
}

/** As the agents read a variable that is a switch. */
export function isSwitchedOn(value: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(value?.trim() ?? "");
}
