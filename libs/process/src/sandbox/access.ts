import { dirname } from "node:path";
import { type ResolvedPath, resolvePath } from "./resolve-path.ts";

/**
 * What a program may touch, beside a read-only system. A deeper entry wins over a shallower one; for one
 * path, `writable` wins over `readable`, and both over `hidden`. Missing paths are ignored.
 */
export type Confinement = {
  writable: readonly string[];
  readable: readonly string[];
  hidden: readonly string[];
  /** Folders that are private and empty at first, as /tmp and /run always are. */
  emptied?: readonly string[];
  /** Paths that are to be readable even inside such a folder. They uncover nothing hidden. */
  needed?: readonly string[];
};

const PRIVATE_FOLDERS = ["/tmp", "/run", "/var/run", "/dev/shm"];

/** These often lead into /run: the resolver's settings under systemd, and all programs on NixOS. */
const SYSTEM_PATHS = ["/etc/resolv.conf", "/etc/hosts", "/run/current-system"];

export type Access = "private" | "hidden" | "readable" | "writable" | "devices" | "processes";
export type Mount = { access: Access; isFolder: boolean };
/** By real path, so that a link is no way round a mask. */
export type Mounts = Map<string, Mount>;

/**
 * What a confinement comes to, whichever sandbox enforces it. `needed` paths are brought out of private folders, never out
 * of hidden ones. `named` are the paths that the program has been granted, with the links that lead to them.
 */
export function accessOf(
  confinement: Confinement,
  needed: readonly string[],
): { mounts: Mounts; named: ResolvedPath[] } {
  const mounts: Mounts = new Map([
    ["/", { access: "readable", isFolder: true }],
    ["/dev", { access: "devices", isFolder: true }],
    ["/proc", { access: "processes", isFolder: true }],
  ]);
  const add = (access: Access, paths: ResolvedPath[]): void => {
    for (const { path, isFolder } of paths) mounts.set(path, { access, isFolder });
  };

  // An earlier program may have planted a link in a writable folder, to have its target mounted.
  const writableRoots = resolveAll(confinement.writable).map(({ path }) => `${path}/`);
  const trusted = (paths: readonly string[]): ResolvedPath[] =>
    resolveAll(paths).filter(
      ({ links }) => !links.some(({ path }) => writableRoots.some((root) => path.startsWith(root))),
    );
  const readable = trusted(confinement.readable);
  const writable = trusted(confinement.writable);
  const wanted = trusted([...SYSTEM_PATHS, ...needed, ...(confinement.needed ?? [])]);

  add("private", resolveAll([...PRIVATE_FOLDERS, ...(confinement.emptied ?? [])]));
  add("hidden", resolveAll(confinement.hidden));
  add("readable", readable);
  add("writable", writable);
  for (const entry of wanted) {
    if (!mounts.has(entry.path) && accessAround(mounts, entry.path) === "private") add("readable", [entry]);
  }

  return { mounts, named: [...readable, ...writable, ...wanted] };
}

function resolveAll(paths: readonly string[]): ResolvedPath[] {
  return paths.flatMap((path) => resolvePath(path) ?? []);
}

export function accessAround(mounts: Mounts, path: string): Access | undefined {
  if (path === "/") return undefined;
  const folder = dirname(path);
  return mounts.get(folder)?.access ?? accessAround(mounts, folder);
}
