// The console's part of rolldown.config.js. Everything is inlined, since a browser loads nothing from anywhere else.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const HERE = resolve("apps/console");
const FONT = "@fontsource-variable/inter";

/** What `prepare` fetches for the console, and whose licences go with it. */
export const CONSOLE_PACKAGES = [
  "preact",
  "@dagrejs/dagre",
  "@tanstack/virtual-core",
  "ansi-regex",
  "zod",
  "eventsource-parser",
  FONT,
];

/** In a clone that was never installed, packages lie beside the programs that `npm exec` has put on the path. */
export const PACKAGE_FOLDERS = [
  resolve("node_modules"),
  ...process.env.PATH.split(delimiter)
    .filter((bin) => bin.endsWith(".bin"))
    .map((bin) => resolve(bin, "..")),
];

function folderOf(name) {
  const folder = PACKAGE_FOLDERS.map((each) => join(each, name)).find(existsSync);
  if (!folder) throw new Error(`${name} is not installed. Run: npm run prepare`);
  return folder;
}

function licenceOf(name) {
  const folder = folderOf(name);
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name}\n\n${readFileSync(join(folder, file), "utf8")}`;
}

/** Each folder keeps its own styles. The shared ones are in a cascade layer, so the order does not matter. */
function styles() {
  const files = readdirSync(join(HERE, "src"), { recursive: true }).filter((file) => file.endsWith(".css"));
  return files
    .toSorted((a, b) => a.localeCompare(b, "en"))
    .map((file) => readFileSync(join(HERE, "src", file), "utf8"))
    .join("\n");
}

function assets() {
  return {
    "index.html": readFileSync(join(HERE, "static/index.html")),
    "icon.svg": readFileSync(join(HERE, "static/icon.svg")),
    "console.css": styles(),
    "inter.woff2": readFileSync(join(folderOf(FONT), "files/inter-latin-wght-normal.woff2")),
    "licences.txt": CONSOLE_PACKAGES.map(licenceOf).join("\n\n"),
  };
}

/** `alias` leads from the name of a workspace package to its source. */
export function consoleBundle(alias) {
  return {
    input: join(HERE, "src/main.tsx"),
    platform: "browser",
    tsconfig: join(HERE, "tsconfig.json"),
    resolve: { alias, modules: ["node_modules", ...PACKAGE_FOLDERS] },
    // The domain's rules need it, and are shaken out.
    external: ["node:crypto"],
    treeshake: { moduleSideEffects: (id) => id.startsWith(HERE) },
    plugins: [
      {
        name: "console-assets",
        generateBundle() {
          for (const [fileName, source] of Object.entries(assets())) this.emitFile({ type: "asset", fileName, source });
        },
      },
    ],
    output: { dir: "dist/console", entryFileNames: "console.js", format: "esm", minify: true },
  };
}
