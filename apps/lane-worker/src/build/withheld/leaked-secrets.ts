import type { SavedWork } from "@laneway/domain";
import { listed, spellings, type LaneContext } from "@laneway/lane";
import { anyFileHolds, listFiles, mergedCommits, printablePath } from "@laneway/workspace";
import { searchFiles } from "./search-files.ts";
import { secretsAmong } from "./secret-values.ts";
import { WHERE_THE_FILES_ARE, writtenFiles, type Withheld } from "./withheld.ts";

export interface Leak extends Withheld {
  secrets: string[];
}

/** The files in `work`, changed since `pushed`, that hold a secret of the lane's in their content or their name. */
export async function findLeak(lane: LaneContext, pushed: string, work: SavedWork): Promise<Leak | null> {
  const { mirror, masker, worker } = lane;
  const secrets = secretsAmong(masker.secrets, worker.settings);
  if (secrets.length === 0 || work.commit === pushed) return null;

  const files = await writtenFiles(mirror, pushed, work.commit);
  const texts = [...new Set(secrets.flatMap(spellings))];
  const inBlobs = await searchFiles(mirror, { base: pushed, commit: work.commit }, files, texts);

  const leaked: string[] = [];
  const paths = new Set<string>();
  for (const secret of secrets) {
    const forms = spellings(secret);
    const holders = files.filter(({ path, blob }) =>
      [path, ...(inBlobs.get(blob) ?? [])].some((text) => holdsAny(text, forms)),
    );
    if (holders.length === 0 || (await isInRepository(lane, work, forms))) continue;
    leaked.push(secret);
    for (const { path } of holders) paths.add(path);
  }
  if (leaked.length === 0) return null;

  const what = listed([...new Set(leaked.map((secret) => nameOf(lane, secret)))]);
  const message =
    `The change puts ${what} in ${listed([...paths].map(printablePath))}. A secret must not be committed: take it out, and read it from ` +
    `the environment where it is needed. The rest of the work is saved. ${WHERE_THE_FILES_ARE}`;
  return { secrets: leaked, paths: [...paths], failure: { code: "change.secret", message } };
}

function holdsAny(text: string, forms: readonly string[]): boolean {
  return forms.some((form) => text.includes(form));
}

/** What people have committed themselves is not Laneway's to guard. */
async function isInRepository({ mirror }: LaneContext, work: SavedWork, forms: readonly string[]): Promise<boolean> {
  const bases = [work.base, ...(await mergedCommits(mirror, work.base, work.commit))];
  if (await anyFileHolds(mirror, bases, forms)) return true;
  return (await listFiles(mirror, work.base)).some(({ path }) => holdsAny(path, forms));
}

function nameOf({ worker }: LaneContext, secret: string): string {
  const [name] = Object.entries(worker.settings.env).find(([, value]) => value?.includes(secret)) ?? [];
  return name === undefined ? "a key or token that this lane was given" : `the value of ${name}`;
}
