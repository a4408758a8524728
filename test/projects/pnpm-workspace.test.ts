import { expect, test } from "vitest";
import { PATIENCE_MS, Project, scriptedTask, TARGET, write } from "./project.ts";

const manifest = (name: string, fields: object) =>
  JSON.stringify({ name, private: true, type: "module", exports: "./index.js", ...fields });
const testFile = (imports: string, assertion: string) =>
  `import assert from 'node:assert'\n${imports}\nassert.equal(${assertion})`;

const FILES = {
  ".gitignore": "node_modules",
  ".prettierignore": "pnpm-lock.yaml",
  "pnpm-workspace.yaml": "packages: [packages/*]",
  "package.json": manifest("timers", {
    scripts: { lint: "oxlint --deny-warnings", test: "node --test" },
    devDependencies: { oxlint: "^1", prettier: "^3" },
  }),
  "packages/spans/package.json": manifest("spans", { dependencies: { ms: "^2" } }),
  "packages/spans/index.js": "import ms from 'ms'\nexport const seconds = (text) => ms(text) / 1000",
  "packages/app/package.json": manifest("app", { dependencies: { spans: "workspace:*" } }),
  "packages/app/seconds.test.js": testFile("import {seconds} from 'spans'", "seconds('2m'), 120"),
};
const CHECKS = ["pnpm exec prettier --check .", "pnpm lint", "pnpm test"];

test("lands tasks on a pnpm workspace with a linter and a formatter", { timeout: PATIENCE_MS }, async () => {
  const project = await Project.create(
    FILES,
    "npm install --global --prefix ~/.local pnpm@10; pnpm install; pnpm exec prettier --write .",
  );

  const { doubts, warnings, rounds } = await project.land({
    setup: { run: "pnpm install --frozen-lockfile", inputs: ["pnpm-lock.yaml", "**/package.json"] },
    keep: ["node_modules", "packages/*/node_modules"],
    fix: ["pnpm exec prettier --write ."],
    checks: CHECKS,
    tasks: [
      scriptedTask(
        "untidy",
        ["packages/spans"],
        `echo "export   const minutes=(text)=>seconds(text)/60" >> packages/spans/index.js`,
      ),
      scriptedTask(
        "linted",
        ["packages/app/clock.js"],
        `echo "export const tick = 1" > packages/app/clock.js
         if [ "$LANEWAY_ROUND" = 1 ]; then echo debugger >> packages/app/clock.js; fi`,
      ),
      scriptedTask(
        "dependency",
        ["packages/app/package.json", "packages/app/version.test.js", "pnpm-lock.yaml"],
        `pnpm --filter app add semver@7\n${write(
          "packages/app/version.test.js",
          testFile(
            "import semver from 'semver'\nimport {minutes} from 'spans'",
            "semver.major('3.0.0'), minutes('3m')",
          ),
        )}`,
        { depends_on: ["untidy"] },
      ),
    ],
  });

  expect([doubts, warnings]).toEqual([[], []]);
  expect(rounds).toEqual({ untidy: "landed in round 1", linted: "landed in round 2", dependency: "landed in round 1" });
  expect(await project.landedFiles()).toEqual([
    "packages/app/clock.js",
    "packages/app/package.json",
    "packages/app/version.test.js",
    "packages/spans/index.js",
    "pnpm-lock.yaml",
  ]);
  await project.shell([`git switch -q ${TARGET}`, "pnpm install --frozen-lockfile", ...CHECKS].join("\n"));
});
