// `prepare` runs this in a clone that was never installed, so it imports no package.
import { cpSync, readdirSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { inlinePackages } from "./apps/cli/inlined-packages.js";
import { consoleBundle, PACKAGE_FOLDERS } from "./apps/console/bundle.js";

const workspace = Object.fromEntries(
  ["apps", "libs"].flatMap((folder) =>
    readdirSync(folder).map((name) => [`@laneway/${name}`, resolve(folder, name, "src/index.ts")]),
  ),
);

/** The workspace and the compiler's decorator helpers are always inlined. */
const isWorkspace = (id) => id in workspace || id.includes("@oxc-project/runtime");

const shared = {
  resolve: { alias: workspace, modules: ["node_modules", ...PACKAGE_FOLDERS] },
  tsconfig: "tsconfig.json",
};

const command = {
  ...shared,
  input: { cli: "apps/cli/src/main.ts", launcher: "libs/workspace/src/launcher.js" },
  platform: "node",
  plugins: [
    inlinePackages({ isWorkspace }),
    {
      name: "demo-sample",
      writeBundle: () => cpSync("apps/cli/src/demo/demo-sample", "dist/demo-sample", { recursive: true }),
    },
  ],
  output: { dir: "dist", format: "esm", cleanDir: true, keepNames: true },
};

const client = {
  ...shared,
  input: "libs/client/src/index.ts",
  platform: "neutral",
  external: (id) => !(id.startsWith(".") || isAbsolute(id) || isWorkspace(id)),
  // Leaves out the domain's rules, and with them `node:crypto`, which browsers lack.
  treeshake: { moduleSideEffects: false },
  output: { file: "dist/client/index.js", format: "esm" },
};

// In this order, since the first empties dist.
export default [command, client, consoleBundle(workspace)];
