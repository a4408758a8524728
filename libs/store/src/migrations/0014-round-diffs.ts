import type { MigrationInterface, QueryRunner } from "typeorm";

export class RoundDiffs implements MigrationInterface {
  readonly name = "RoundDiffs0000000000014";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The rows that are there have passed a stricter check, and may be very many.
      ALTER TABLE lane_output
        DROP CONSTRAINT output_stream_is_known,
        ADD CONSTRAINT output_stream_is_known
          CHECK (stream IN ('log', 'diff', 'checkpoint') OR stream ~ '^since:[0-9]+$') NOT VALID;
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
