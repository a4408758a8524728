import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal, sha256 } from "@laneway/domain";
import { stackPaths } from "../stack/paths.ts";

// Each gateway's token has a file of its own, so none is ever sent to another gateway. They are in LANEWAY_HOME, which
// the sandbox hides from lanes.

/** The same for every way to write one address. */
export function gatewayKey(url: string): string {
  const written = url.trim();
  return (URL.canParse(written) ? new URL(written).href : written).replace(/\/+$/, "");
}

function fileOf(url: string): string {
  return join(stackPaths().signIns, sha256(gatewayKey(url)));
}

export function savedSignIn(url: string): string | null {
  const file = fileOf(url);
  return existsSync(file) ? readFileSync(file, "utf8").trim() : null;
}

export function saveSignIn(url: string, token: string): void {
  mkdirSync(stackPaths().signIns, { recursive: true, mode: 0o700 });
  // Another command may read it at any moment.
  const unfinished = `${fileOf(url)}.${process.pid}`;
  writeFileSync(unfinished, `${token}\n`, { mode: 0o600 });
  renameSync(unfinished, fileOf(url));
}

export function forgetSignIn(url: string): void {
  rmSync(fileOf(url), { force: true });
}

/** For a command that has no LANEWAY_TOKEN. */
export function tokenOfSignIn(url: string): string {
  const token = savedSignIn(url);
  if (token) return token;
  throw new Refusal("invalid", {
    code: "setting.invalid",
    message: "LANEWAY_TOKEN is missing, and you have not signed in to the gateway at LANEWAY_URL.",
    action: "Set it to a token of that gateway, or run: laneway login",
  });
}
