import { existsSync } from "node:fs";
import { chmod, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { foldersIn } from "./folders.ts";
import { outputOf } from "./output-of.ts";

/**
 * Unpacks into `destination`, from the machine's own apt sources, what installing `name` would add and `wanted`
 * matches. It needs no root and installs nothing.
 */
export async function unpackDebian(name: string, wanted: RegExp, destination: string): Promise<void> {
  await mkdir(dirname(destination), { recursive: true });
  const scratch = await mkdtemp(`${destination}.partial-`);
  const apt = (...args: string[]): Promise<string> =>
    outputOf("apt-get", args, { cwd: scratch, env: { ...process.env, LC_ALL: "C" } });

  async function download(...options: string[]): Promise<void> {
    const steps = await apt(...options, "install", "--simulate", "--reinstall", "--no-install-recommends", name);
    const packages = [...steps.matchAll(/^Inst (\S+)/gm)].flatMap(([, each]) => each ?? []);
    await apt(...options, "download", ...packages.filter((each) => wanted.test(each)));
  }

  try {
    await download().catch(async () => {
      // The machine's package lists are absent or stale, and only root may renew those.
      for (const folder of ["lists/partial", "cache"]) await mkdir(join(scratch, folder), { recursive: true });
      const ownLists = ["-o", `Dir::State::Lists=${scratch}/lists`, "-o", `Dir::Cache=${scratch}/cache`];
      await apt(...ownLists, "update");
      await download(...ownLists);
    });
    const tree = join(scratch, "tree");
    for (const archive of foldersIn(scratch, /\.deb$/)) await outputOf("dpkg", ["-x", archive, tree]);
    await chmod(tree, 0o755);
    await rename(tree, destination).catch((error: unknown) => {
      // Another process may have unpacked the same packages meanwhile.
      if (!existsSync(destination)) throw error;
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
