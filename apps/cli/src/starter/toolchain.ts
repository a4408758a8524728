import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** How a repository is installed and tested. */
export interface Toolchain {
  setup?: { run: string; inputs: string[] };
  keep: string[];
  checks: string[];
}

const NODE_INSTALLERS = [
  { lock: "pnpm-lock.yaml", tool: "pnpm", install: "pnpm install --frozen-lockfile" },
  { lock: "yarn.lock", tool: "yarn", install: "yarn install --frozen-lockfile" },
  { lock: "bun.lock", tool: "bun", install: "bun install --frozen-lockfile" },
  { lock: "package-lock.json", tool: "npm", install: "npm ci" },
];
const NO_LOCK = { lock: "package.json", tool: "npm", install: "npm install --no-package-lock" };

const OTHERS: Record<string, Toolchain> = {
  "Cargo.toml": { keep: ["target"], checks: ["cargo test"] },
  "go.mod": { keep: [], checks: ["go vet ./...", "go test ./..."] },
  "uv.lock": { setup: { run: "uv sync --frozen", inputs: ["uv.lock"] }, keep: [".venv"], checks: ["uv run pytest"] },
  "pyproject.toml": { keep: [], checks: ["python3 -m pytest"] },
};

/** A first guess, from the files at the top of the checkout. */
export function toolchainOf(root: string): Toolchain {
  const has = (name: string): boolean => existsSync(join(root, name));
  if (!has("package.json")) return Object.entries(OTHERS).find(([name]) => has(name))?.[1] ?? { keep: [], checks: [] };

  const { lock, tool, install } = NODE_INSTALLERS.find((installer) => has(installer.lock)) ?? NO_LOCK;
  const scripts = scriptsIn(join(root, "package.json"));
  // `npm init` writes a test script that always fails.
  const names = ["typecheck", "lint", "test"].filter(
    (name) => scripts[name] && !/no test specified/.test(scripts[name]),
  );
  return {
    setup: { run: install, inputs: [lock] },
    keep: ["node_modules"],
    checks: names.map((name) => `${tool} run ${name}`),
  };
}

function scriptsIn(manifest: string): Record<string, string> {
  try {
    return (JSON.parse(readFileSync(manifest, "utf8")) as { scripts?: Record<string, string> }).scripts ?? {};
  } catch {
    return {};
  }
}
