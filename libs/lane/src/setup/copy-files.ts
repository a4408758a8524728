import { execFile } from "node:child_process";
import { chmod, mkdir, readFile, readlink, stat, symlink, unlink, utimes, writeFile } from "node:fs/promises";
import { readlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { statsOf } from "../plain-files.ts";
import type { FoundFile } from "./slot-files.ts";

/** Both clone where the file system can. Neither makes a hard link to the source, through which a lane could write. */
const COPY_FLAGS = process.platform === "darwin" ? ["-Rpc"] : ["-a", "--reflink=auto"];
const PATHS_PER_CALL = 500;
const CALLS_AT_ONCE = 4;
/** Archives and macOS's programs have checksums, which an edit would break. */
const SEALED = /^(504b0304|cffaedfe|cafebabe)$/;

/** Resolves only once the program has exited, also after an abort, so that nothing is still writing. */
function run(program: string, args: readonly string[], cwd: string, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const stop = (): void => void child.kill();
    const options = { cwd, env: { PATH: `/usr/bin:/bin:${process.env.PATH}`, LC_ALL: "C" }, maxBuffer: 1 << 28 };
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      signal.removeEventListener("abort", stop);
      const foundNothing = program === "grep" && error?.code === 1;
      if (error && !foundNothing)
        reject(new Error(`${program} failed: ${stderr.slice(0, 500).trim() || error.message}`));
      else resolve(stdout);
    });
    signal.addEventListener("abort", stop);
  });
}

function inBatches(paths: readonly string[]): string[][] {
  return Array.from({ length: Math.ceil(paths.length / PATHS_PER_CALL) }, (_, index) =>
    paths.slice(index * PATHS_PER_CALL, (index + 1) * PATHS_PER_CALL),
  );
}

/** Copies each root to the same place below `to`, with its modes, times and links. */
export async function copyRoots(
  from: string,
  to: string,
  roots: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const byParent = new Map<string, string[]>();
  for (const root of roots) byParent.set(dirname(root), [...(byParent.get(dirname(root)) ?? []), root]);
  const limit = pLimit(CALLS_AT_ONCE);
  const copies = await Promise.allSettled(
    [...byParent].map(([parent, children]) =>
      limit(async () => {
        await mkdir(join(to, parent), { recursive: true });
        for (const batch of inBatches(children))
          await run("cp", [...COPY_FLAGS, ...batch, join(to, parent)], from, signal);
      }),
    ),
  );
  for (const copy of copies) if (copy.status === "rejected") throw copy.reason;
}

/** The files and links that hold the path of the slot in which they were made. */
export interface SelfReferences {
  files: string[];
  links: string[];
}

/** Searches `roots` in `slotDir` for the path `origin`, which is the slot that made them. */
export async function findSelfReferences(
  slotDir: string,
  { roots, files }: { roots: readonly string[]; files: readonly FoundFile[] },
  origin: string,
  signal: AbortSignal,
): Promise<SelfReferences> {
  const found: string[] = [];
  // grep follows a link that it is given by name. Python corrects the paths in its bytecode as it loads it.
  const searched = roots.filter((root) => !statsOf(join(slotDir, root))?.isSymbolicLink());
  for (const batch of inBatches(searched)) {
    const args = ["-rlF", "--null", "--devices=skip", "--exclude=*.pyc", "-e", origin, "--", ...batch];
    found.push(await run("grep", args, slotDir, signal));
  }
  const links = files.filter(({ kind, path }) => kind === "link" && readlinkSync(join(slotDir, path)).includes(origin));
  return { files: found.join("").split("\0").filter(Boolean), links: links.map(({ path }) => path) };
}

/** Makes a copy refer to the slot that it is in. All slots' paths are equally long, so this is sound in binaries too. */
export async function relocate({ files, links }: SelfReferences, origin: string, slotDir: string): Promise<void> {
  if (origin === slotDir) return;
  if (Buffer.byteLength(origin) !== Buffer.byteLength(slotDir)) throw new Error(`it was made under ${origin}`);
  for (const path of links.map((link) => join(slotDir, link))) {
    const target = await readlink(path);
    await unlink(path);
    await symlink(
      target.replaceAll(origin, () => slotDir),
      path,
    );
  }
  for (const path of files.map((file) => join(slotDir, file))) {
    const [content, { mode, atime, mtimeMs }] = await Promise.all([readFile(path), stat(path)]);
    if (SEALED.test(content.toString("hex", 0, 4))) continue;
    for (let at = content.indexOf(origin); at !== -1; at = content.indexOf(origin, at + 1)) content.write(slotDir, at);
    await chmod(path, mode | 0o200);
    await writeFile(path, content);
    await Promise.all([chmod(path, mode), utimes(path, atime, mtimeMs / 1000)]);
  }
}
