import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { blocksOf } from "./manual.ts";
import { PATIENCE_MS, Project, scriptedTask, write } from "./project.ts";

const VERSIONS = "/usr/lib/postgresql";
const RECIPES = Object.fromEntries(
  blocksOf("recipes.md")
    .filter(({ language }) => language === "yaml")
    .map(({ code }) => [/^# (\S+)/.exec(code)![1]!, code]),
);

const manifest = (name: string, script: string) => JSON.stringify({ name, scripts: { test: script } });

function monorepo() {
  const files = {
    ".gitignore": "node_modules",
    "package.json": JSON.stringify({ workspaces: ["packages/*"], scripts: { test: "true" } }),
    "db/1.sql": "CREATE TABLE cards (id int);",
    "packages/api/package.json": manifest("api", "psql -X -v ON_ERROR_STOP=1 -f ../../db/1.sql -c 'TABLE cards'"),
    "packages/web/package.json": manifest("web", "node index.js"),
    "packages/web/index.js": "require('node:os');",
    "packages/mail/package.json": manifest("mail", "true"),
  };
  return Project.create(files, "npm install --no-audit");
}

test("each recipe is a valid plan", { timeout: PATIENCE_MS }, async () => {
  const project = await monorepo();
  // A watch gives the backlog its tasks.
  const plans = { ...RECIPES, "backlog.yaml": `${RECIPES["backlog.yaml"]}tasks: [{id: issue-1}]` };
  const waves: Record<string, string[][]> = {};
  for (const [name, text] of Object.entries(plans)) {
    await project.shell(write(name, text));
    waves[name] = JSON.parse(await project.laneway(`plan ${name} --json`)).waves;
  }
  expect(waves).toEqual({
    "backlog.yaml": [["issue-1"]],
    "esm.yaml": [["esm-api", "esm-mail"], ["esm-web"]],
    "shop.yaml": [["api"], ["web"]],
    "ladder.yaml": [],
  });
});

test("the monorepo's recipe gives each lane a database", { timeout: PATIENCE_MS }, async () => {
  const project = await monorepo();
  project.env.PATH = `${VERSIONS}/${readdirSync(VERSIONS).at(-1)}/bin:${project.env.PATH}`;
  const { agents: _realAgents, ...recipe } = parse(RECIPES["shop.yaml"]!);
  const tasks = ["api", "web"].map((id) => scriptedTask(id, [`packages/${id}`], write(`packages/${id}/cards.js`, "")));

  const { doubts, warnings, rounds } = await project.land({ ...recipe, tasks });

  expect([doubts, warnings, rounds]).toEqual([[], [], { api: "landed in round 1", web: "landed in round 1" }]);
});
