import type { MigrationInterface, QueryRunner } from "typeorm";

export class Forges implements MigrationInterface {
  readonly name = "Forges0000000000005";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE runs
        ADD COLUMN syncing jsonb NOT NULL DEFAULT '{"behind": false, "task": null}',
        ADD COLUMN publishing jsonb NOT NULL DEFAULT '{
          "lane": null, "owed": false, "begun": false, "due": [], "sending": [], "standing": null,
          "deferrals": 0, "failure": null, "pullRequest": null
        }';

      ALTER TABLE tasks ADD COLUMN review text, ADD COLUMN triage jsonb;

      -- Two at once could each find that an issue has no comment yet.
      CREATE UNIQUE INDEX one_publish_lane_per_run ON lanes (run_id) WHERE state <> 'ended' AND kind = 'publish';
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
