import type { MigrationInterface, QueryRunner } from "typeorm";

export class Runs implements MigrationInterface {
  // TypeORM orders migrations by the 13 digits that end their names.
  readonly name = "Runs0000000000001";

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A migration that older code cannot live with raises this to its own number.
      CREATE TABLE schema_compatibility (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        oldest_reader integer NOT NULL
      );
      INSERT INTO schema_compatibility (oldest_reader) VALUES (1);

      CREATE TABLE runs (
        id text PRIMARY KEY,
        number bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        repo text NOT NULL,
        repo_identity text NOT NULL,
        target text NOT NULL,
        pool text NOT NULL,
        submitted_by text NOT NULL,
        settings jsonb NOT NULL,
        priority integer NOT NULL,
        state text NOT NULL,
        reason jsonb,
        halt jsonb,
        plan_digest text NOT NULL,
        approved_digest text,
        approval_due boolean NOT NULL,
        makes_changes boolean NOT NULL,
        base text,
        base_commit text,
        head text,
        prepared boolean NOT NULL,
        gate_lane text,
        gate_deferrals integer NOT NULL,
        gate_closed boolean NOT NULL,
        landing_queue text[] NOT NULL,
        candidate jsonb,
        landings integer NOT NULL,
        duty jsonb,
        round integer NOT NULL,
        feedback jsonb NOT NULL,
        final_refines integer NOT NULL,
        final_accepted boolean NOT NULL,
        curated boolean NOT NULL,
        tally jsonb NOT NULL,
        streaks jsonb NOT NULL,
        usage jsonb NOT NULL,
        planned_tasks integer NOT NULL,
        lanes_spent integer NOT NULL,
        lanes_opened integer NOT NULL,
        lanes_running integer NOT NULL,
        last_event integer NOT NULL,
        created_at timestamptz NOT NULL,
        last_claim_at timestamptz,
        ended_at timestamptz,
        CONSTRAINT run_state_is_known CHECK
          (state IN ('proposed', 'queued', 'active', 'paused', 'reviewing', 'needs_human', 'done', 'cancelled')),
        CONSTRAINT run_ends_done_or_cancelled CHECK ((ended_at IS NOT NULL) = (state IN ('done', 'cancelled'))),
        CONSTRAINT ended_run_is_still CHECK (ended_at IS NULL OR (lanes_running = 0 AND candidate IS NULL)),
        CONSTRAINT parked_run_says_why CHECK (state <> 'needs_human' OR reason IS NOT NULL)
      );
      CREATE UNIQUE INDEX one_working_run_per_target ON runs (repo_identity, target) WHERE state IN ('active', 'reviewing');
      CREATE INDEX run_queue ON runs (priority, number) WHERE state = 'queued';
      CREATE INDEX open_runs ON runs (pool) WHERE ended_at IS NULL;
      CREATE INDEX ended_runs ON runs (ended_at) WHERE ended_at IS NOT NULL;

      CREATE TABLE submissions (
        submitted_by text NOT NULL,
        idempotency_key text NOT NULL,
        plan_digest text NOT NULL,
        run_id text NOT NULL UNIQUE REFERENCES runs ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
        PRIMARY KEY (submitted_by, idempotency_key)
      );

      CREATE TABLE tasks (
        run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
        id text NOT NULL,
        position integer NOT NULL,
        priority integer NOT NULL,
        spec jsonb NOT NULL,
        submitted_digest text NOT NULL,
        state text NOT NULL,
        stage text NOT NULL,
        outcome text,
        reason jsonb,
        skip text,
        parent text,
        parts text[] NOT NULL,
        depth integer NOT NULL,
        replan_for jsonb,
        replanned boolean NOT NULL,
        dependents text[] NOT NULL,
        open_dependencies integer NOT NULL,
        footprint jsonb NOT NULL,
        queue text NOT NULL,
        lane text,
        build_lanes text[] NOT NULL,
        round integer NOT NULL,
        spent jsonb NOT NULL,
        limited_since timestamptz,
        feedback jsonb NOT NULL,
        notes text[] NOT NULL,
        base text,
        work text,
        work_ref text,
        stale boolean NOT NULL,
        conflicts text[] NOT NULL,
        accepted_work text,
        approved_work text,
        landings_before integer NOT NULL,
        landing_number integer,
        commit text,
        summary text,
        evidence text,
        answer jsonb,
        usage jsonb NOT NULL,
        started_at timestamptz,
        ended_at timestamptz,
        PRIMARY KEY (run_id, id),
        CONSTRAINT task_state_is_known CHECK
          (state IN ('pending', 'building', 'reviewing', 'landing', 'expanded', 'needs_human', 'done', 'cancelled')),
        CONSTRAINT done_task_has_an_outcome CHECK ((outcome IS NOT NULL) = (state = 'done')),
        CONSTRAINT landed_task_has_a_commit CHECK ((commit IS NOT NULL) = (outcome IS NOT DISTINCT FROM 'landed')),
        CONSTRAINT only_accepted_work_lands CHECK ((state <> 'landing' AND commit IS NULL) OR (accepted_work = work) IS TRUE),
        CONSTRAINT task_starts_after_its_dependencies CHECK
          (open_dependencies = 0 OR (open_dependencies > 0 AND state NOT IN ('building', 'reviewing', 'landing'))),
        CONSTRAINT parked_task_says_why CHECK (state <> 'needs_human' OR reason IS NOT NULL)
      );
      CREATE UNIQUE INDEX tasks_in_order ON tasks (run_id, position);
      CREATE INDEX ready_tasks ON tasks (run_id, priority, position) WHERE state = 'pending' AND open_dependencies = 0;
      CREATE INDEX ready_tasks_by_queue ON tasks (run_id, md5(queue), priority, position)
        WHERE state = 'pending' AND open_dependencies = 0;
      CREATE INDEX tasks_in_flight ON tasks (run_id) WHERE state IN ('building', 'reviewing', 'landing');
      CREATE UNIQUE INDEX landed_tasks ON tasks (run_id, landing_number) WHERE landing_number IS NOT NULL;

      CREATE TABLE lanes (
        id text PRIMARY KEY,
        run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
        number integer NOT NULL,
        kind text NOT NULL,
        pool text NOT NULL,
        task text,
        batch text[] NOT NULL,
        round integer NOT NULL,
        priority integer NOT NULL,
        agent text,
        state text NOT NULL,
        worker text,
        token_hash text,
        stop_requested boolean NOT NULL,
        progress_serial integer NOT NULL,
        usage jsonb NOT NULL,
        result jsonb,
        opened_at timestamptz NOT NULL,
        not_before timestamptz NOT NULL,
        expires_at timestamptz NOT NULL,
        claimed_at timestamptz,
        ended_at timestamptz,
        CONSTRAINT lane_state_is_known CHECK (state IN ('startable', 'claimed', 'ended')),
        CONSTRAINT claimed_lane_has_a_token CHECK (state = 'ended' OR (token_hash IS NOT NULL) = (state = 'claimed')),
        CONSTRAINT ended_lane_has_a_result CHECK ((result IS NOT NULL) = (state = 'ended'))
      );
      CREATE UNIQUE INDEX lanes_in_order ON lanes (run_id, number);
      CREATE UNIQUE INDEX one_lane_per_token ON lanes (token_hash) WHERE token_hash IS NOT NULL;
      CREATE UNIQUE INDEX one_live_lane_per_task ON lanes (run_id, task) WHERE state <> 'ended';
      CREATE UNIQUE INDEX one_gate_lane_per_run ON lanes (run_id) WHERE state <> 'ended' AND kind IN ('prepare', 'land');
      CREATE INDEX startable_lanes ON lanes (run_id, kind, priority, number) WHERE state = 'startable';
      CREATE INDEX curations ON lanes (opened_at) WHERE kind = 'curate';

      -- Numbered per run, under the run's lock, so a reader that follows the ids skips none.
      CREATE TABLE events (
        run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
        id integer NOT NULL,
        at timestamptz NOT NULL,
        type text NOT NULL,
        actor text NOT NULL,
        task text,
        lane text,
        kind text,
        code text,
        message text,
        PRIMARY KEY (run_id, id)
      );

      CREATE TABLE lane_output (
        lane_id text NOT NULL REFERENCES lanes ON DELETE CASCADE,
        stream text NOT NULL CHECK (stream IN ('log', 'diff')),
        serial integer NOT NULL,
        text text NOT NULL,
        PRIMARY KEY (lane_id, stream, serial)
      );

      -- The key digests a tree, a command and the set-up.
      CREATE TABLE check_passes (
        run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
        key text NOT NULL,
        PRIMARY KEY (run_id, key)
      );

      -- Reviewers' findings that no lesson has come from yet.
      CREATE TABLE past_findings (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
        repo_identity text NOT NULL,
        message text NOT NULL,
        file text,
        seen boolean NOT NULL DEFAULT false
      );
      CREATE INDEX findings_of_repository ON past_findings (repo_identity, id);
      CREATE INDEX findings_of_run ON past_findings (run_id);

      CREATE TABLE lessons (
        repo_identity text NOT NULL,
        id text NOT NULL,
        kind text NOT NULL CHECK (kind IN ('do', 'avoid', 'verify')),
        text text NOT NULL,
        roles text[] NOT NULL,
        paths text[] NOT NULL,
        state text NOT NULL CHECK (state IN ('active', 'quarantined', 'retired')),
        why text,
        strength integer NOT NULL,
        author text NOT NULL,
        PRIMARY KEY (repo_identity, id)
      );

      -- Between until and ramp_until, each claim moves until a little ahead, so that lanes resume one by one.
      CREATE TABLE agent_holds (
        pool text NOT NULL,
        agent text NOT NULL,
        until timestamptz NOT NULL,
        ramp_until timestamptz NOT NULL,
        PRIMARY KEY (pool, agent)
      );
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
