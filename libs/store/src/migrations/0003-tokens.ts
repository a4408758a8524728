import type { MigrationInterface, QueryRunner } from "typeorm";

export class Tokens implements MigrationInterface {
  readonly name = "Tokens0000000000003";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A revoked token stays, as the record of who once acted under its name.
      CREATE TABLE tokens (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        hash text NOT NULL UNIQUE,
        name text NOT NULL,
        role text NOT NULL CHECK (role IN ('viewer', 'submitter', 'admin')),
        repos text[],
        pools text[],
        expires_at timestamptz,
        created_by text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        revoked_at timestamptz
      );
      CREATE UNIQUE INDEX one_token_per_name ON tokens (name) WHERE revoked_at IS NULL;

      CREATE INDEX runs_by_repo ON runs (repo, number);
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
