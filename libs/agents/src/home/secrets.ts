import type { Variables } from "./needs.ts";

const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|HEADERS)$|_BEARER_/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/g;
/** In JSON, TOML and `.env` alike. */
const SECRET_SETTING = /(?:key|token|secret|password|access|refresh)["']?\s*[:=]\s*["']?([^\s"',{}]{12,})/gi;
const BEARER_TOKEN = /\bBearer ([\w.~+/=-]{12,})/g;
const VARIABLE_NAME = /^[A-Z_]+$/;

/** The values to mask in a file of settings or a log-in. */
export function secretsInText(text: string): string[] {
  return [SECRET_SETTING, BEARER_TOKEN, URL_PASSWORD]
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map(([, value = ""]) => value)
    .filter((value) => !VARIABLE_NAME.test(value));
}

/** Not every value: a masked model name or address would make a log unreadable. */
export function secretsInVariables(variables: Variables): string[] {
  return Object.entries(variables).flatMap(([name, value]) => (SECRET_NAME.test(name) ? value : secretsInText(value)));
}
