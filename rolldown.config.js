// `prepare` runs this in a clone that was never installed, so it imports nothing but Node.
import { readdirSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";

const workspace = Object.fromEntries(
  ["apps", "libs"].flatMap((folder) =>
    readdirSync(folder).map((name) => [`@laneway/${name}`, resolve(folder, name, "src/index.ts")]),
  ),
);

export default {
  input: { cli: "apps/cli/src/main.ts" },
  platform: "node",
  // The workspace is inlined. Everything else is a dependency of the root package.
  external: (id) => !(id.startsWith(".") || isAbsolute(id) || id in workspace),
  resolve: { alias: workspace },
  tsconfig: "tsconfig.json",
  output: { dir: "dist", format: "esm", cleanDir: true, keepNames: true },
};
