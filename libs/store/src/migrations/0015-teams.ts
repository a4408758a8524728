import type { MigrationInterface, QueryRunner } from "typeorm";

export class Teams implements MigrationInterface {
  readonly name = "Teams0000000000015";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A person has a row here too, which holds their rights. It has no hash: each of their sign-ins has its own.
      ALTER TABLE tokens
        ALTER hash DROP NOT NULL,
        ADD makers text[] NOT NULL DEFAULT '{}',
        ADD group_name text;
      CREATE INDEX tokens_by_name ON tokens (name, created_at);

      -- The token that made it, the one that made that, and so on.
      WITH RECURSIVE chains AS (
        SELECT id, created_by, created_at, ARRAY[created_by] AS makers FROM tokens
        UNION ALL
        SELECT chains.id, maker.created_by, maker.created_at, chains.makers || maker.created_by
        FROM chains, LATERAL (
          SELECT * FROM tokens WHERE name = chains.created_by AND created_at < chains.created_at
          ORDER BY created_at DESC LIMIT 1
        ) AS maker
      )
      UPDATE tokens SET makers = longest.makers
      FROM (SELECT DISTINCT ON (id) id, makers FROM chains ORDER BY id, cardinality(makers) DESC) AS longest
      WHERE longest.id = tokens.id;

      -- A person keeps the name of their first sign-in, so that a new e-mail address does not make them someone else.
      CREATE TABLE people (
        issuer text NOT NULL,
        subject text NOT NULL,
        name text NOT NULL UNIQUE,
        PRIMARY KEY (issuer, subject)
      );

      CREATE TABLE sign_ins (
        hash text PRIMARY KEY,
        token_id uuid NOT NULL REFERENCES tokens,
        nonce text NOT NULL CONSTRAINT one_sign_in_per_nonce UNIQUE,
        expires_at timestamptz NOT NULL
      );

      CREATE TABLE budgets (
        id text PRIMARY KEY CHECK (id ~ '^(token|group):'),
        cost_usd numeric NOT NULL CHECK (cost_usd >= 0),
        per text NOT NULL CHECK (per IN ('day', 'month'))
      );
      -- It outlasts its budget, so that removing one and setting it again forgives nothing.
      CREATE TABLE spending (
        budget text NOT NULL,
        day date NOT NULL,
        cost_usd numeric NOT NULL,
        PRIMARY KEY (budget, day)
      );
      ALTER TABLE runs ADD budgets text[] NOT NULL DEFAULT '{}';
      CREATE INDEX open_runs_with_budgets ON runs (number) WHERE ended_at IS NULL AND budgets <> '{}';

      -- It outlasts the runs that it speaks of.
      CREATE TABLE acts (
        id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
        at timestamptz NOT NULL,
        actor text NOT NULL,
        type text NOT NULL,
        run_id text,
        task text,
        repo text,
        repo_identity text,
        message text
      );
      INSERT INTO acts (at, actor, type, run_id, task, repo, repo_identity, message)
      SELECT at, actor, type, run_id, task, repo, repo_identity, left(message, 1000)
      FROM events JOIN runs ON runs.id = events.run_id
      WHERE type IN ('run.submitted', 'run.approved', 'run.amended', 'run.changed', 'run.paused', 'run.resumed',
        'run.syncing', 'run.cancelling', 'task.approved', 'task.retried', 'task.skipping', 'task.taken', 'task.told')
      ORDER BY at, events.id;
      CREATE INDEX acts_by_time ON acts (at);
      CREATE INDEX acts_by_actor ON acts (actor, id);
      CREATE INDEX acts_on_run ON acts (run_id, id);

      -- Older code would spend past a budget, and count none of it.
      UPDATE schema_compatibility SET oldest_reader = 15;
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
