import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { namesIn, statsOf, textOf } from "../plain-files.ts";
import type { UsersCheckouts } from "./users-checkouts.ts";

/** The user's own project, as it is installed in one of their Python environments. */
export interface PythonInstall {
  /** The file in `site-packages` that gives it away. */
  file: string;
  /** The folders of the checkout that it puts on Python's path. */
  places: string[];
  /** An editable install finds its code in the checkout. A compiled one rebuilds it there, and a copy has its own. */
  kind: "editable" | "compiled" | "copy";
}

/** The `site-packages` of the environments that have a program in one of `binFolders`. */
export function sitesBeside(binFolders: readonly string[]): string[] {
  const libs = new Set(binFolders.map((folder) => join(dirname(folder), "lib")));
  return [...libs]
    .flatMap((lib) => namesIn(lib).flatMap((name) => (/^(python|pypy)/.test(name) ? [join(lib, name)] : [])))
    .flatMap((version) => [join(version, "site-packages"), join(version, "dist-packages")])
    .filter((site) => existsSync(site));
}

export function installsIn(site: string, checkouts: UsersCheckouts): PythonInstall[] {
  return namesIn(site).flatMap((name) => inspect(join(site, name), name, checkouts) ?? []);
}

function inspect(file: string, name: string, checkouts: UsersCheckouts): PythonInstall | null {
  const placesOf = (paths: string[]): string[] => paths.flatMap((path) => checkouts.placeOf(path) ?? []);
  const found = (kind: PythonInstall["kind"], places: string[]): PythonInstall | null =>
    places.length > 0 ? { file, kind, places } : null;

  if (/\.(pth|egg-link)$/.test(name)) return found("editable", placesOf((textOf(file) ?? "").split(/\r?\n/)));
  if (/^_.*\.py$/.test(name)) {
    // An import hook, which has the paths of packages as strings.
    const code = textOf(file) ?? "";
    const packages = placesOf([...code.matchAll(/["'](\/[^"'\n]+)["']/g)].map(([, path = ""]) => path));
    const isCompiled = /MesonpyMetaFinder|ScikitBuildRedirectingFinder/.test(code);
    return found(
      isCompiled ? "compiled" : "editable",
      packages.map((path) => dirname(path.replace(/\/__init__\.py$/, ""))),
    );
  }
  if (name.endsWith(".dist-info")) {
    const origin = textOf(join(file, "direct_url.json")) ?? "";
    const project = URL.parse(/"url":\s*"(file:[^"]+)"/.exec(origin)?.[1] ?? "");
    if (project === null || /"editable":\s*true/.test(origin) || !origin.includes('"dir_info"')) return null;
    const folder = decodeURIComponent(project.pathname);
    return found("copy", placesOf([existsSync(join(folder, "src")) ? join(folder, "src") : folder]));
  }
  const isLinkedPackage = statsOf(file)?.isSymbolicLink() && checkouts.placeOf(dirname(file)) === null;
  return isLinkedPackage ? found("editable", placesOf([file]).map(dirname)) : null;
}
