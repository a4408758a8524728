import { normaliseRepo } from "@laneway/domain";
import { forgeAddress, openForge, type Forge } from "@laneway/forge";
import { originOrRepository } from "../repository.ts";

export async function repositoryOnForge(planFile: string, written: string | undefined): Promise<string> {
  return normaliseRepo((await originOrRepository(planFile, written)).repo);
}

/** With the user's own token, whichever gateway the command talks to. */
export function forgeOf(repo: string): Promise<Forge> {
  return openForge(forgeAddress(repo, process.env, { local: true }));
}
