import type { MigrationInterface, QueryRunner } from "typeorm";

const NEW_COLUMNS = `
  ALTER TABLE runs ADD COLUMN locked_out jsonb NOT NULL DEFAULT '{}';
  UPDATE runs SET tally = tally || '{"lanesGranted": 0}';

  ALTER TABLE tasks
    ADD COLUMN contest jsonb,
    ADD COLUMN panel jsonb;

  ALTER TABLE attempts
    ADD COLUMN rung integer NOT NULL DEFAULT 0,
    ADD COLUMN builders jsonb NOT NULL DEFAULT '[]',
    ADD COLUMN tests jsonb,
    ADD COLUMN rebuttals jsonb NOT NULL DEFAULT '[]';

  ALTER TABLE lanes ADD COLUMN fallbacks text[] NOT NULL DEFAULT '{}';

  ALTER TABLE verdicts
    ADD COLUMN seat integer,
    ADD COLUMN first_work_of text,
    ADD COLUMN concern jsonb,
    DROP CONSTRAINT doubt_has_a_flake,
    ADD CONSTRAINT doubt_has_one_cause CHECK (num_nonnulls(flake, concern) = (result = 'doubted')::integer),
    ADD CONSTRAINT panelist_has_a_seat CHECK ((seat IS NOT NULL) = (judge = 'panelist'));`;

// So far an attempt has had one builder, unless its plan was amended. Its first build lane says which.
const NAME_BUILDERS = `
  CREATE TEMPORARY TABLE first_builders ON COMMIT DROP AS
  SELECT DISTINCT ON (run_id, owner) run_id, owner AS attempt, agent, (
    SELECT min(number) FROM verdicts
    WHERE verdicts.run_id = lanes.run_id AND attempt = owner AND result <> 'doubted' AND judge IN ('scope', 'check', 'agent')
  ) AS verdict
  FROM lanes WHERE kind = 'build' AND claimed_at IS NOT NULL AND agent IS NOT NULL ORDER BY run_id, owner, number;

  UPDATE attempts SET builders = jsonb_build_array(jsonb_build_object('name', agent, 'isJudged', verdict IS NOT NULL))
  FROM first_builders WHERE (attempts.run_id, id) = (first_builders.run_id, attempt);

  UPDATE verdicts SET first_work_of = agent
  FROM first_builders WHERE (verdicts.run_id, number) = (first_builders.run_id, verdict);`;

const ONE_PANELIST_IS_NOT_ENOUGH = `
  CREATE OR REPLACE FUNCTION require_accepted_work(of_run text, of_attempt text) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE work_commit text := (SELECT work->>'commit' FROM attempts WHERE run_id = of_run AND id = of_attempt);
  BEGIN
    PERFORM FROM verdicts
    WHERE run_id = of_run AND attempt = of_attempt AND commit = work_commit AND result = 'accepted'
      AND judge NOT IN ('person', 'panelist');
    IF NOT FOUND THEN
      RAISE check_violation USING CONSTRAINT = 'only_accepted_work_lands', MESSAGE = format('no review has accepted the work of %s', of_attempt);
    END IF;
  END $$;`;

export class Judging implements MigrationInterface {
  readonly name = "Judging0000000000011";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(NEW_COLUMNS);
    await runner.query(NAME_BUILDERS);
    await runner.query(ONE_PANELIST_IS_NOT_ENOUGH);
    // Older code would take one panelist's word for the panel's, and land a change to a protected path unapproved.
    await runner.query("UPDATE schema_compatibility SET oldest_reader = 11");
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
