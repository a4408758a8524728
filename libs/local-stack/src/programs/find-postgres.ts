import { existsSync } from "node:fs";
import { chmod, mkdir } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { Refusal } from "@laneway/domain";
import type { Account } from "../postgres-account.ts";
import { unpackDebian } from "./debian.ts";
import { foldersIn, isOnPath, pathFolders } from "./folders.ts";
import { missingProgram } from "./missing-program.ts";
import { outputOf } from "./output-of.ts";

const OLDEST_MAJOR = 13;

/** Postgres finds its own files by their real paths, so root unpacks it where another account can reach it. */
const ROOT_TOOLS_DIR = "/var/cache/laneway";

/** The server and its libraries, less those of the JIT compiler and of the packaging's Perl scripts. */
const DEBIAN_PACKAGES = /^(postgresql-\d+$|lib(?!llvm|z3|.*perl))/;

export interface PostgresInstall {
  bin: string;
  major: number;
  env: Record<string, string>;
}

interface ExistingData {
  major: number;
  dataDir: string;
}

/** A Postgres that `account` can run and that can read `data`: the machine's, or else its distribution's. */
export async function findPostgres(
  toolsDir: string,
  account: Account | undefined,
  data?: ExistingData,
): Promise<PostgresInstall> {
  const find = (major?: number): Promise<PostgresInstall | undefined> =>
    firstThatFits(candidates([toolsDir, ROOT_TOOLS_DIR]), account, major);
  const installed = await find(data?.major);
  if (installed) return installed;

  let fetchError: unknown;
  if (!(await find())) await fetchPostgres(toolsDir, account).catch((error: unknown) => (fetchError = error));
  const other = await find();
  if (!other) throw missingProgram("Postgres", fetchError);
  if (!data || data.major === other.major) return other;
  throw new Refusal("unavailable", {
    code: "stack.postgres_version",
    message: `The data in ${data.dataDir} is of Postgres ${data.major}, but this machine has Postgres ${other.major}.`,
    action: `Install Postgres ${data.major} beside it. Or move that folder away, which forgets past runs and keeps their branches.`,
  });
}

type Candidate = Omit<PostgresInstall, "major">;

function candidates(toolsDirs: string[]): Candidate[] {
  const prefixes = [
    ...foldersIn("/usr/lib/postgresql", /^\d+$/),
    ...foldersIn("/usr", /^pgsql-\d+$/),
    ...["/opt/homebrew/opt", "/usr/local/opt", "/home/linuxbrew/.linuxbrew/opt"].flatMap((opt) =>
      foldersIn(opt, /^postgresql(@\d+)?$/),
    ),
    ...foldersIn("/Applications/Postgres.app/Contents/Versions", /^\d+$/),
  ];
  const installed = [...pathFolders(), ...prefixes.map((prefix) => join(prefix, "bin"))].map((bin) => ({
    bin,
    env: {},
  }));
  const unpacked = toolsDirs.flatMap((toolsDir) => unpackedIn(join(toolsDir, "postgresql")));
  return [...installed, ...unpacked].filter(({ bin }) => existsSync(join(bin, "initdb")));
}

function unpackedIn(tree: string): Candidate[] {
  const libraries = ["usr/lib", "lib"].flatMap((folder) => foldersIn(join(tree, folder), /-linux-/));
  const env = { LD_LIBRARY_PATH: libraries.join(delimiter) };
  return foldersIn(join(tree, "usr/lib/postgresql"), /^\d+$/).map((prefix) => ({ bin: join(prefix, "bin"), env }));
}

async function firstThatFits(
  all: Candidate[],
  account: Account | undefined,
  wanted?: number,
): Promise<PostgresInstall | undefined> {
  for (const { bin, env } of all) {
    const banner = await outputOf(join(bin, "postgres"), ["--version"], { ...account, env, cwd: "/" }).catch(() => "");
    const major = Number(/\(PostgreSQL\) (\d+)/.exec(banner)?.[1]);
    if (wanted ? major === wanted : major >= OLDEST_MAJOR) return { bin, env, major };
  }
  return undefined;
}

async function fetchPostgres(toolsDir: string, account: Account | undefined): Promise<void> {
  if (!isOnPath("apt-get")) return;
  if (account) {
    await mkdir(ROOT_TOOLS_DIR, { recursive: true });
    await chmod(ROOT_TOOLS_DIR, 0o755);
  }
  await unpackDebian("postgresql", DEBIAN_PACKAGES, join(account ? ROOT_TOOLS_DIR : toolsDir, "postgresql"));
}
