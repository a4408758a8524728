import type { MigrationInterface, QueryRunner } from "typeorm";

export class Pruning implements MigrationInterface {
  readonly name = "Pruning0000000000002";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE runs
        ADD COLUMN output_pruned_at timestamptz,
        ADD CONSTRAINT only_ended_runs_are_pruned CHECK (output_pruned_at IS NULL OR ended_at IS NOT NULL);

      -- Runs that are gone from here, but whose lane refs may still be on the remote. Only a worker can reach those.
      CREATE TABLE pruned_runs (
        id text PRIMARY KEY,
        repo_identity text NOT NULL,
        pruned_at timestamptz NOT NULL
      );
      CREATE INDEX pruned_runs_by_repo ON pruned_runs (repo_identity, pruned_at);
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
