import { defineConfig } from "vitest/config";

/** Folders of `test` that install tools or take minutes. Each is a project, with a script of its own. */
const SLOW_TIERS = ["agents", "forge", "deploy", "chaos", "soak", "packaging", "replay"];

const limits = { testTimeout: 180_000, hookTimeout: 120_000 };
const globalSetup = "test/kit/global-setup.ts";

export default defineConfig({
  test: {
    // Most tests wait for git and child processes, so more files than cores run well together.
    maxWorkers: 3,
    projects: [
      { test: { ...limits, name: "unit", include: ["{apps,libs}/*/src/**/*.test.ts"] } },
      {
        test: {
          ...limits,
          name: "system",
          globalSetup,
          include: ["test/**/*.test.ts"],
          exclude: ["**/node_modules/**", ...SLOW_TIERS.map((tier) => `test/${tier}/**`)],
        },
      },
      { test: { ...limits, name: "bench", include: ["bench/table.ts"], testTimeout: 30 * 60_000 } },
      ...SLOW_TIERS.map((name) => ({ test: { ...limits, name, globalSetup, include: [`test/${name}/**/*.test.ts`] } })),
    ],
  },
});
