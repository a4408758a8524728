import type { MigrationInterface, QueryRunner } from "typeorm";

export class PullRequests implements MigrationInterface {
  readonly name = "PullRequests0000000000013";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The rows that are there have passed a stricter check.
      ALTER TABLE tasks
        DROP CONSTRAINT task_state_is_known,
        ADD CONSTRAINT task_state_is_known CHECK (state IN
          ('pending', 'building', 'reviewing', 'landing', 'delivered', 'expanded', 'needs_human', 'done', 'cancelled')) NOT VALID;
      CREATE INDEX delivered_tasks ON tasks (run_id) WHERE state = 'delivered';

      CREATE TABLE pull_requests (
        run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
        task text NOT NULL,
        branch text NOT NULL,
        status jsonb NOT NULL,
        number integer,
        url text,
        base text,
        head text,
        pushed_at timestamptz,
        accepted_work text,
        summary text,
        heard text[] NOT NULL,
        unanswered jsonb NOT NULL,
        stamp text,
        read_at timestamptz,
        tried_against text,
        obstacle text,
        is_adrift boolean NOT NULL,
        waits_for_stack boolean NOT NULL,
        is_withdrawn boolean NOT NULL,
        PRIMARY KEY (run_id, task)
      );

      -- A run whose tasks are merged on the forge never pushes to its target, so any number of them may share one.
      DROP INDEX one_working_run_per_target;
      CREATE UNIQUE INDEX one_working_run_per_target ON runs (repo_identity, target)
        WHERE state IN ('active', 'reviewing') AND settings->>'pull_request' IS DISTINCT FROM 'per_task';
      CREATE INDEX working_runs ON runs (id) WHERE state IN ('active', 'reviewing');

      -- Older code would land such a run's tasks on its target.
      UPDATE schema_compatibility SET oldest_reader = 13;
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
