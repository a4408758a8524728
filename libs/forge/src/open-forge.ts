import type { Environment } from "@laneway/runtime";
import { forgeAddress } from "./address.ts";
import type { Forge } from "./forge.ts";

/** Makes no request. Most runs have no forge, so a client's code is loaded only here. */
export async function openForge(
  repository: string,
  env: Environment,
  { local, signal = new AbortController().signal }: { local: boolean; signal?: AbortSignal },
): Promise<Forge> {
  const address = forgeAddress(repository, env, { local });
  if (address.kind === "gitea") return new (await import("./gitea/gitea.ts")).Gitea(address, signal);
  return new (await import("./github/github.ts")).GitHub(address, signal);
}
