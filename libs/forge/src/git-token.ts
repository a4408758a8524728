import type { Environment } from "@laneway/runtime";
import { forgeAddress, isOnForge } from "./address.ts";
import { when } from "./forge.ts";

/** With a GitHub App in the settings, a password with which git reaches this repository for the next minute at least. */
export async function appTokenForGit(repository: string, env: Environment): Promise<string | null> {
  if (!/^https?:\/\//i.test(repository) || !isOnForge(repository, env)) return null;
  const address = forgeAddress(repository, env, { local: false });
  if (address.app === null) return null;
  const { installationToken } = await import("./github/app.ts");
  // A submodule may be a public repository that the app is not installed on.
  return installationToken(address, address.app).catch(when([404], null));
}
