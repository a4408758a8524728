import { normaliseRepo } from "@laneway/domain";
import { forgeAddress, openForge, type Forge } from "@laneway/forge";
import { resolveRepository } from "../repository.ts";

/** What the forge knows the repository as: for a checkout, its origin. Work has to land there to be seen. */
export async function repositoryOnForge(planFile: string, written: string | undefined): Promise<string> {
  const { repo, folder } = await resolveRepository(planFile, written, { remote: false });
  return normaliseRepo(folder ? (await resolveRepository(planFile, folder, { remote: true })).repo : repo);
}

/** With the user's own token, whichever gateway the command talks to. */
export function forgeOf(repo: string): Promise<Forge> {
  return openForge(forgeAddress(repo, process.env, { local: true }));
}
