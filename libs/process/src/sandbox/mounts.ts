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

export const ISOLATION_OPTIONS: readonly string[] = [
  "--unshare-pid",
  "--unshare-ipc",
  "--die-with-parent",
  "--new-session",
  "--cap-drop",
  "ALL",
];

const PRIVATE_FOLDERS = ["/tmp", "/run", "/var/run", "/dev/shm"];

/** These often lead into /run: the resolver's settings under systemd, and all programs on NixOS. */
const SYSTEM_PATHS = ["/etc/resolv.conf", "/etc/hosts", "/run/current-system"];

type Access = "private" | "hidden" | "readable" | "writable" | "devices" | "processes";
type Mount = { access: Access; isFolder: boolean };
/** By real path, so that a link is no way round a mask. */
type Mounts = Map<string, Mount>;

/** bwrap's options for a confinement. `needed` paths are brought out of private folders, never out of hidden ones. */
export function mountOptions(confinement: Confinement, needed: readonly string[]): string[] {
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

  // A path sorts after every folder that holds it.
  const ordered = [...mounts].sort(([a], [b]) => (a < b ? -1 : 1));
  const effective = ordered.filter(
    ([path, { access }]) => access !== "hidden" || accessAround(mounts, path) !== "hidden",
  );
  return [
    ...effective.flatMap(([path, mount]) => optionsFor(path, mount)),
    ...linkOptions(mounts, [...readable, ...writable, ...wanted]),
    // Last, because the mount points inside a mask have to be made first.
    ...effective.flatMap(([path, { access, isFolder }]) =>
      access === "hidden" && isFolder ? ["--remount-ro", path] : [],
    ),
  ];
}

function resolveAll(paths: readonly string[]): ResolvedPath[] {
  return paths.flatMap((path) => resolvePath(path) ?? []);
}

function accessAround(mounts: Mounts, path: string): Access | undefined {
  if (path === "/") return undefined;
  const folder = dirname(path);
  return mounts.get(folder)?.access ?? accessAround(mounts, folder);
}

function optionsFor(path: string, { access, isFolder }: Mount): string[] {
  switch (access) {
    case "private":
      return ["--tmpfs", path];
    case "hidden":
      return isFolder ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
    case "readable":
      return ["--ro-bind", path, path];
    case "writable":
      return ["--bind", path, path];
    case "devices":
      return ["--dev", path];
    case "processes":
      return ["--proc", path];
  }
}

/** Puts back the masked links by which the mounted paths were named. */
function linkOptions(mounts: Mounts, paths: ResolvedPath[]): string[] {
  const targets = new Map(paths.flatMap(({ links }) => links.map(({ path, target }) => [path, target] as const)));
  return [...targets].flatMap(([path, target]) => {
    const access = accessAround(mounts, path);
    return access === "private" || access === "hidden" ? ["--symlink", target, path] : [];
  });
}
