import { originOf, parseJsonSettings, parseTomlSettings } from "../home/agent-settings.ts";
import type { AgentSettings, Needs } from "../home/needs.ts";
import { secretsInText } from "../home/secrets.ts";
import type { LogIn } from "./log-in.ts";

function isBroken(path: string, text: string): boolean {
  if (path.endsWith(".toml")) return parseTomlSettings(text) === undefined;
  return /\.jsonc?$/.test(path) && parseJsonSettings(text) === undefined;
}

/** Nothing says where a key in a broken file is meant to go. So it stays out of the lane, and the user hears why. */
export function logInWith(needs: Needs, settings: AgentSettings): LogIn {
  const logIn = needs.logIn?.(settings) ?? { source: null };
  const broken = Object.entries(settings.files).filter(
    ([path, text]) => secretsInText(text).length > 0 && isBroken(path, text),
  );
  if (broken.length === 0) return logIn;
  const names = broken.map(([path]) => originOf(settings, path)).join(" and ");
  return {
    ...logIn,
    spareKeys: [...(logIn.spareKeys ?? []), ...broken.flatMap(([, text]) => secretsInText(text))],
    caveat: { message: `${names} cannot be parsed, so the key in there is not used.`, action: "Mend its syntax." },
  };
}
