import { normaliseRepo } from "@laneway/domain";
import { resolveRepository } from "./repository.ts";
import { isRemote } from "./session.ts";

/** What the gateway is told for `written`, or for none. Without a plan file, paths start from the current folder. */
export async function repoForGateway(written: string | undefined, planFile = "./-"): Promise<string> {
  return normaliseRepo((await resolveRepository(planFile, written, { remote: isRemote() })).repo);
}
