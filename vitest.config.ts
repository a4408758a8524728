import { defineConfig } from "vitest/config";

/** Folders of `test` that install tools or take minutes. Each is a project, with a script of its own. */
const SLOW_TIERS = [
  "laptop",
  "console",
  "agents",
  "forge",
  "deploy",
  "chaos",
  "soak",
  "packaging",
  "replay",
  "projects",
  "cheats",
  "repositories",
];

/** These run inside test/deploy/node/fence.sh, and their Postgres is a pod. */
const ON_A_NODE = "test/deploy/node/*.test.ts";

const shared = { testTimeout: 180_000, hookTimeout: 120_000, unstubEnvs: true };
const globalSetup = "test/kit/global-setup.ts";

export default defineConfig({
  test: {
    // Most tests wait for git and child processes, so more files than cores run well together.
    maxWorkers: 3,
    projects: [
      { test: { ...shared, name: "unit", include: ["{apps,libs}/*/src/**/*.test.ts"] } },
      {
        test: {
          ...shared,
          name: "system",
          // These mock no module, so files can share their imports, which take seconds for the services.
          isolate: false,
          globalSetup,
          include: ["test/**/*.test.ts"],
          exclude: ["**/node_modules/**", ...SLOW_TIERS.map((tier) => `test/${tier}/**`)],
        },
      },
      { test: { ...shared, name: "bench", include: ["bench/table.ts"], testTimeout: 30 * 60_000 } },
      ...SLOW_TIERS.map((name) => ({
        test: { ...shared, name, globalSetup, include: [`test/${name}/**/*.test.ts`], exclude: [ON_A_NODE] },
      })),
      { test: { ...shared, name: "node", include: [ON_A_NODE] } },
    ],
  },
});
