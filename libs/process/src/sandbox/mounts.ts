import { accessAround, accessOf, type Confinement, type Mount, type Mounts } from "./access.ts";
import type { ResolvedPath } from "./resolve-path.ts";

export const ISOLATION_OPTIONS: readonly string[] = [
  "--unshare-pid",
  "--unshare-ipc",
  "--die-with-parent",
  "--new-session",
  "--cap-drop",
  "ALL",
];

/** bwrap's options for a confinement. Without `hasOwnProc`, the program gets the worker's /proc, read-only. */
export function mountOptions(
  confinement: Confinement,
  needed: readonly string[],
  { hasOwnProc = true } = {},
): string[] {
  const { mounts, named } = accessOf(confinement, needed);
  if (!hasOwnProc) mounts.delete("/proc");

  // A path sorts after every folder that holds it.
  const ordered = [...mounts].sort(([a], [b]) => (a < b ? -1 : 1));
  const effective = ordered.filter(
    ([path, { access }]) => access !== "hidden" || accessAround(mounts, path) !== "hidden",
  );
  return [
    ...effective.flatMap(([path, mount]) => optionsFor(path, mount)),
    ...linkOptions(mounts, named),
    // Last, because the mount points inside a mask have to be made first.
    ...effective.flatMap(([path, { access, isFolder }]) =>
      access === "hidden" && isFolder ? ["--remount-ro", path] : [],
    ),
  ];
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
