import type { MigrationInterface, QueryRunner } from "typeorm";

export class Webhook implements MigrationInterface {
  readonly name = "Webhook0000000000004";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Set by the gateway that started last. While it is off, nothing piles up to be sent later.
      CREATE TABLE webhook_switch (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        is_on boolean NOT NULL
      );
      INSERT INTO webhook_switch (is_on) VALUES (false);

      CREATE TABLE webhook_outbox (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
        state text NOT NULL,
        reason jsonb,
        at timestamptz NOT NULL DEFAULT clock_timestamp(),
        attempts integer NOT NULL DEFAULT 0,
        not_before timestamptz NOT NULL DEFAULT clock_timestamp()
      );
      CREATE INDEX due_deliveries ON webhook_outbox (not_before);

      -- A trigger commits the delivery with the decision that caused it, whichever service made that.
      CREATE FUNCTION fill_webhook_outbox() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO webhook_outbox (run_id, state, reason)
        SELECT NEW.id, NEW.state, NEW.reason FROM webhook_switch WHERE is_on;
        RETURN NULL;
      END $$;

      CREATE TRIGGER run_has_stopped AFTER UPDATE ON runs FOR EACH ROW
        WHEN (NEW.state <> OLD.state AND NEW.state IN ('done', 'cancelled', 'needs_human'))
        EXECUTE FUNCTION fill_webhook_outbox();

      -- A proposed run needs a person once it has a digest, and again for each new one.
      CREATE TRIGGER run_awaits_approval AFTER UPDATE ON runs FOR EACH ROW
        WHEN (NEW.state = 'proposed' AND NEW.base_commit IS NOT NULL AND (NEW.tally->'tasks')::integer > 0
          AND (NEW.state, NEW.base_commit, NEW.plan_digest) IS DISTINCT FROM (OLD.state, OLD.base_commit, OLD.plan_digest))
        EXECUTE FUNCTION fill_webhook_outbox();
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
