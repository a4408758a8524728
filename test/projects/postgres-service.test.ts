import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { PATIENCE_MS, Project, scriptedTask, write } from "./project.ts";

const VERSIONS = "/usr/lib/postgresql";
const PSQL = "psql -X -q -At -v ON_ERROR_STOP=1 -h $TMPDIR -p $LANEWAY_LANE_PORT";

const FILES = {
  "migrations/1-members.sql": "CREATE TABLE members (id int PRIMARY KEY);",
  "tests/members.sql": "INSERT INTO members VALUES (1);",
  // It fails on a database that has been used before, since the tables are there already.
  "test.sh": `for file in migrations/*.sql tests/*.sql; do ${PSQL} -f "$file" || exit; done`,
};

test("lands tasks on a project whose tests need Postgres", { timeout: PATIENCE_MS }, async () => {
  const project = await Project.create(FILES);
  project.env.PATH = `${VERSIONS}/${readdirSync(VERSIONS).at(-1)}/bin:${project.env.PATH}`;
  const addTable = (name: string) =>
    scriptedTask(
      name,
      [`migrations/2-${name}.sql`, `tests/${name}.sql`],
      [
        write(`migrations/2-${name}.sql`, `CREATE TABLE ${name} (member int REFERENCES members);`),
        write(`tests/${name}.sql`, `SELECT count(*) FROM ${name};`),
        "sh test.sh",
      ].join("\n"),
    );

  const { doubts, warnings, rounds } = await project.land({
    env: { PGUSER: "postgres" },
    services: [
      {
        run: "initdb -U postgres -A trust --no-sync $TMPDIR/pg && exec postgres -D $TMPDIR/pg -k $TMPDIR -h '' -p $LANEWAY_LANE_PORT -F",
        ready: "pg_isready -h $TMPDIR -p $LANEWAY_LANE_PORT",
      },
    ],
    checks: ["sh test.sh"],
    tasks: [
      addTable("loans"),
      addTable("holds"),
      scriptedTask(
        "typo",
        ["migrations/3-names.sql"],
        `if [ "$LANEWAY_ROUND" = 1 ]; then type=txet; else type=text; fi
         echo "ALTER TABLE members ADD name $type;" > migrations/3-names.sql`,
      ),
    ],
  });

  expect([doubts, warnings]).toEqual([[], []]);
  expect(rounds).toEqual({ loans: "landed in round 1", holds: "landed in round 1", typo: "landed in round 2" });
  expect(await project.landedFiles()).toHaveLength(5);
});
