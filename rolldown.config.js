// `prepare` runs this in a clone that was never installed, so it imports nothing but Node.
import { cpSync, readdirSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";

const workspace = Object.fromEntries(
  ["apps", "libs"].flatMap((folder) =>
    readdirSync(folder).map((name) => [`@laneway/${name}`, resolve(folder, name, "src/index.ts")]),
  ),
);

export default {
  input: { cli: "apps/cli/src/main.ts" },
  platform: "node",
  // The workspace and the compiler's decorator helpers are inlined. The rest are dependencies of the root package.
  external: (id) => !(id.startsWith(".") || isAbsolute(id) || id in workspace || id.includes("@oxc-project/runtime")),
  resolve: { alias: workspace },
  tsconfig: "tsconfig.json",
  plugins: [
    {
      name: "demo-sample",
      writeBundle: () => cpSync("apps/cli/src/demo/demo-sample", "dist/demo-sample", { recursive: true }),
    },
  ],
  output: { dir: "dist", format: "esm", cleanDir: true, keepNames: true },
};
