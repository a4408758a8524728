// The packages that are built into dist, and are not installed with it. They run on Node 20, but each brings a package
// whose `engines` asks for Node 22, of which npm would warn at every install.
import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { isAbsolute, join } from "node:path";

const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

export const INLINED_PACKAGES = Object.keys(devDependencies).filter((name) => /^@(nestjs|octokit)\//.test(name));

/** Nest loads it only to validate uploaded files, and Laneway takes none. */
const NEVER_LOADED = ["file-type"];
const PACKAGE_FOLDER = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/;

function packageOf(id) {
  return id.split("/", id.startsWith("@") ? 2 : 1).join("/");
}

function licenceOf(folder) {
  const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name}\n\n${file ? readFileSync(join(folder, file), "utf8") : `Licence: ${license}\n`}`;
}

/** A rolldown plugin that inlines those packages with their own dependencies, and writes out their licences. */
export function inlinePackages({ isWorkspace }) {
  return {
    name: "inline-packages",
    async resolveId(id, importer, options) {
      if (!importer || id.startsWith(".") || id.startsWith("\0") || isAbsolute(id) || isWorkspace(id)) return null;
      const name = packageOf(id);
      const external = { id, external: true };
      if (isBuiltin(id) || name in dependencies || NEVER_LOADED.includes(name)) return external;
      if (!PACKAGE_FOLDER.test(importer)) return INLINED_PACKAGES.includes(name) ? null : external;
      // Nest names many optional peers, which it loads only when asked to.
      return (await this.resolve(id, importer, options)) ?? external;
    },
    generateBundle(_, bundle) {
      const modules = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds);
      const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []));
      const licences = [...folders].map(licenceOf).toSorted((a, b) => a.localeCompare(b, "en"));
      this.emitFile({ type: "asset", fileName: "licences.txt", source: licences.join("\n\n") });
    },
  };
}
