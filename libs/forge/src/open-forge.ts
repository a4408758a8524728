import type { ForgeAddress } from "./address.ts";
import type { Forge } from "./forge.ts";

/** Makes no request. Most runs have no forge, so a client's code is loaded only here. */
export async function openForge(address: ForgeAddress, signal = new AbortController().signal): Promise<Forge> {
  if (address.kind === "gitea") return new (await import("./gitea/gitea.ts")).Gitea(address, signal);
  return new (await import("./github/github.ts")).GitHub(address, signal);
}
