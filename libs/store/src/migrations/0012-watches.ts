import type { MigrationInterface, QueryRunner } from "typeorm";

export class Watches implements MigrationInterface {
  readonly name = "Watches0000000000012";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The rows that are there have passed a stricter check.
      ALTER TABLE runs
        DROP CONSTRAINT run_state_is_known,
        ADD CONSTRAINT run_state_is_known CHECK (state IN
          ('proposed', 'queued', 'active', 'paused', 'reviewing', 'needs_human', 'done', 'cancelled', 'watching')) NOT VALID;

      -- Its id is that of the run, in the state 'watching', that holds its lanes.
      CREATE TABLE watches (
        id text PRIMARY KEY REFERENCES runs ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
        name text NOT NULL,
        subject jsonb NOT NULL,
        schedule jsonb,
        plan jsonb NOT NULL,
        token text,
        due_at timestamptz NOT NULL,
        last_tick_at timestamptz,
        runs text[] NOT NULL,
        ended_at timestamptz,
        ended_because text,
        CONSTRAINT ended_watch_says_why CHECK ((ended_at IS NULL) = (ended_because IS NULL))
      );
      CREATE UNIQUE INDEX one_watch_per_name ON watches (name) WHERE ended_at IS NULL;
      CREATE UNIQUE INDEX one_watch_per_pull_request ON watches ((subject->>'url')) WHERE ended_at IS NULL;

      -- A row outlives its task's run, so that no watch builds the issue again. While it names a watch, that watch stops
      -- the task when the issue is closed or no longer selected.
      CREATE TABLE watched_issues (
        repo_identity text NOT NULL,
        issue bigint NOT NULL,
        target text NOT NULL,
        run_id text NOT NULL,
        task text NOT NULL,
        watch_id text REFERENCES watches ON DELETE SET NULL,
        CONSTRAINT one_task_per_issue PRIMARY KEY (repo_identity, issue)
      );
      CREATE INDEX issues_of_watch ON watched_issues (watch_id);

      -- Older code would show a watch's own run, and park it over a lane that it does not know.
      UPDATE schema_compatibility SET oldest_reader = 12;
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
