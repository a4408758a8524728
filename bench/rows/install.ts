import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunEvent } from "@laneway/domain";
import { expect } from "vitest";
import { scratchFolder } from "../../test/kit/index.ts";
import { median, type Figure } from "../figures.ts";
import { startCluster, tasksNamed, untilDone } from "../runs.ts";

const TASKS = 12;
const MANIFEST = {
  private: true,
  devDependencies: {
    "@babel/preset-env": "7.26.0",
    eslint: "8.57.1",
    express: "4.21.2",
    jest: "29.7.0",
    prettier: "3.4.2",
    typescript: "5.6.3",
    webpack: "5.97.1",
  },
};

function npm(cwd: string, ...args: string[]) {
  return execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

/** How this machine reaches its registry. A service's lanes get that only from the plan. */
function registryVariables(cwd: string) {
  const network = Object.entries(process.env).filter(([name]) => /_proxy$|^NODE_EXTRA_CA_CERTS$/i.test(name));
  return { ...Object.fromEntries(network), npm_config_registry: npm(cwd, "config", "get", "registry") };
}

/** For each lane that got a copy: from its claim, or from the end of the install that it waited for, until it is ready. */
function readyTimesMs(events: RunEvent[], installedAt: number) {
  return events
    .filter(({ code }) => code === "setup.copy")
    .map((copy) => {
      const own = events.filter(({ lane }) => lane === copy.lane);
      const claimed = own.find(({ type }) => type === "lane.claimed")!;
      const nextStep = own[own.indexOf(copy) + 1]!;
      return Date.parse(nextStep.at) - Math.max(Date.parse(claimed.at), installedAt);
    });
}

export async function install(): Promise<Figure[]> {
  const dir = scratchFolder();
  writeFileSync(join(dir, "package.json"), JSON.stringify(MANIFEST));
  npm(dir, "install", "--package-lock-only", "--no-audit");
  const lock = readFileSync(join(dir, "package-lock.json"), "utf8");
  const cluster = await startCluster({
    files: { "package.json": JSON.stringify(MANIFEST), "package-lock.json": lock },
    env: { LANEWAY_HOME: join(dir, "home") },
  });

  const stamp = `node -p 'Date.now()' >> ${dir}/stamps`;
  const run = await cluster.submit({
    parallel: 4,
    env: registryVariables(dir),
    setup: { run: `${stamp} && npm ci --no-audit --no-fund && ${stamp}`, inputs: ["package-lock.json"] },
    keep: ["node_modules"],
    checks: ["node_modules/.bin/eslint --version"],
    tasks: tasksNamed("t", TASKS, () => ({ risk: "routine" })),
  });
  await untilDone(cluster, run);
  expect(cluster.repo.landed()).toHaveLength(TASKS);

  const stamps = readFileSync(join(dir, "stamps"), "utf8").trim().split("\n").map(Number);
  const coldMs = stamps[1]! - stamps[0]!;
  const events: RunEvent[] = [];
  for await (const event of cluster.client.events(run, 0)) events.push(event);
  const ready = readyTimesMs(events, stamps[1]!);
  const packages = Object.keys((JSON.parse(lock) as { packages: object }).packages).length - 1;
  return [
    { name: "Installs", value: stamps.length / 2 },
    { name: "A further slot, over a cold install", value: median(ready) / coldMs, unit: "×" },
    { name: "A cold install", value: coldMs / 1000, unit: "s" },
    { name: "Packages", value: packages },
  ];
}
