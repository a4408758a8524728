import type { MigrationInterface, QueryRunner } from "typeorm";

// Services may be at work, and take these locks in other orders. Giving way sooner than Postgres looks for a deadlock
// means that neither they nor this are ever rolled back for one.
const LOCK_TABLES = `
  SET LOCAL lock_timeout = '400ms';
  DO $$ BEGIN
    FOR try IN 1..300 LOOP
      BEGIN
        LOCK TABLE runs, tasks, lanes, events, webhook_outbox IN ACCESS EXCLUSIVE MODE;
        RETURN;
      EXCEPTION WHEN lock_not_available THEN
        PERFORM pg_sleep(0.1);
      END;
    END LOOP;
    RAISE 'The tables stayed in use. Stop the schedulers and gateways, and migrate again.';
  END $$;
  SET LOCAL lock_timeout = 0;`;

const NEW_TABLES = `
  CREATE TABLE attempts (
    run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
    id text NOT NULL,
    task text NOT NULL,
    started_at timestamptz NOT NULL,
    round integer NOT NULL,
    author jsonb,
    base jsonb,
    landings_before integer NOT NULL,
    is_stale boolean NOT NULL,
    work jsonb,
    build_lanes text[] NOT NULL,
    summary text,
    evidence text,
    triage jsonb,
    answer jsonb,
    PRIMARY KEY (run_id, id),
    CONSTRAINT work_has_a_base CHECK (work IS NULL OR base IS NOT NULL)
  );

  CREATE TABLE verdicts (
    run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
    number integer NOT NULL,
    attempt text,
    round integer NOT NULL,
    commit text,
    judge text NOT NULL,
    result text NOT NULL,
    summary text,
    failure jsonb,
    PRIMARY KEY (run_id, number),
    CONSTRAINT verdict_result_is_known CHECK (result IN ('accepted', 'refused')),
    CONSTRAINT refusal_says_why CHECK ((failure IS NOT NULL) = (result = 'refused'))
  );
  CREATE INDEX verdicts_on_attempt ON verdicts (run_id, attempt);

  CREATE TABLE candidates (
    run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
    id text NOT NULL,
    parent text,
    status jsonb NOT NULL,
    PRIMARY KEY (run_id, id),
    CONSTRAINT candidate_state_is_known CHECK ((status->>'state' IN ('open', 'recorded', 'landed', 'abandoned')) IS TRUE),
    CONSTRAINT recorded_candidate_has_commits CHECK ((status->'stack' IS NOT NULL) = (status->>'state' IN ('recorded', 'landed')))
  );
  -- At most one stands on the target's head, and at most one on each other.
  CREATE UNIQUE INDEX candidates_form_a_chain ON candidates (run_id, coalesce(parent, ''))
    WHERE status->>'state' IN ('open', 'recorded');

  CREATE TABLE deliveries (
    run_id text PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    is_owed boolean NOT NULL,
    has_begun boolean NOT NULL,
    due text[] NOT NULL,
    sending text[] NOT NULL,
    standing text,
    pull_request text
  );

  CREATE TABLE retries (
    run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
    owner text NOT NULL,
    spent jsonb NOT NULL,
    waiting_since timestamptz,
    last_failure jsonb,
    has_given_up boolean NOT NULL,
    PRIMARY KEY (run_id, owner)
  );

  CREATE TABLE worker_shortages (
    pool text NOT NULL,
    station text NOT NULL,
    worker text NOT NULL,
    resource text NOT NULL,
    until timestamptz NOT NULL,
    PRIMARY KEY (pool, station, worker)
  );

  CREATE INDEX warnings ON events (run_id) WHERE type = 'lane.warning';`;

// A reason held its remedy as a sentence. `parked_task` is the task that the reason has parked, if any, and `work` is
// that task's commit.
const WITH_REMEDY = `
  CREATE FUNCTION pg_temp.with_remedy(reason jsonb, parked_task text, work text, is_parked boolean) RETURNS jsonb
  LANGUAGE sql AS $$ SELECT (nullif(reason, 'null') - 'action') || jsonb_build_object('remedy', CASE
    WHEN reason->>'code' = 'approval.required' THEN jsonb_build_object('type', 'approve_task', 'task', parked_task, 'commit', work)
    WHEN NOT is_parked THEN '{"type": "wait"}'
    WHEN parked_task IS NOT NULL THEN jsonb_build_object('type', 'retry', 'task', parked_task)
    WHEN reason->>'code' = 'tasks.parked' THEN '{"type": "see_run"}'
    WHEN reason->>'code' = 'target.default_branch' THEN '{"type": "cancel"}'
    WHEN reason->>'action' LIKE 'Add tasks that%' THEN '{"type": "amend"}'
    WHEN reason->>'action' LIKE 'Raise the limit with%' THEN
      jsonb_build_object('type', 'raise_limit', 'limit', substring(reason->>'action' FROM '--limit (\\w+)='))
    WHEN reason->>'action' LIKE 'Read the log of lane%' THEN
      jsonb_build_object('type', 'read_log', 'lane', substring(reason->>'action' FROM 'lane ([^,]+),'))
    ELSE '{"type": "resume"}'
  END) $$;`;

const FILL_ATTEMPTS = `
  ALTER TABLE tasks ADD COLUMN attempt text;
  UPDATE tasks SET attempt = 'attempt:' || id || ':1' WHERE started_at IS NOT NULL;

  INSERT INTO attempts
  SELECT run_id, attempt, tasks.id, started_at, tasks.round,
    CASE WHEN tasks.base IS NOT NULL THEN
      jsonb_build_object('type', 'agent', 'agent', coalesce(spec->'agents'->'build', settings->'agents'->'build')) END,
    CASE WHEN tasks.base IS NOT NULL THEN jsonb_build_object('commit', tasks.base, 'assumes', '[]'::jsonb) END,
    landings_before, stale,
    CASE WHEN work IS NOT NULL THEN jsonb_build_object('commit', work, 'ref', work_ref, 'conflicts', conflicts) END,
    build_lanes, summary, evidence, triage, answer
  FROM tasks JOIN runs ON runs.id = run_id WHERE attempt IS NOT NULL;`;

// An acceptance is put after the refusals. That may not be its true place, but each is read only among its own sort.
const FILL_VERDICTS = `
  WITH refusals AS (
    SELECT run_id, attempt, item, place FROM tasks, jsonb_array_elements(feedback) WITH ORDINALITY AS listed(item, place)
    UNION ALL
    SELECT id, NULL, item, place FROM runs, jsonb_array_elements(feedback) WITH ORDINALITY AS listed(item, place)
  ), found AS (
    SELECT run_id, attempt, place, (item->'round')::integer AS round, item->>'work' AS commit,
      CASE item->>'code'
        WHEN 'review.rejected' THEN 'agent' WHEN 'merge.conflict' THEN 'git' WHEN 'check.failed' THEN 'check' ELSE 'scope'
      END AS judge,
      'refused' AS result, NULL AS summary, item - 'round' - 'work' AS failure
    FROM refusals
    UNION ALL
    SELECT run_id, attempt, 100, round, accepted_work,
      CASE WHEN spec->>'risk' = 'routine' AND evidence IS NULL THEN 'check' ELSE 'agent' END, 'accepted', review, NULL
    FROM tasks WHERE accepted_work IS NOT NULL
    UNION ALL
    SELECT run_id, attempt, 101, round, approved_work, 'person', 'accepted', NULL, NULL FROM tasks WHERE approved_work IS NOT NULL
    UNION ALL
    SELECT id, NULL, 100, round, head, 'agent', 'accepted', NULL, NULL FROM runs WHERE final_accepted
  )
  INSERT INTO verdicts
  SELECT run_id, row_number() OVER (PARTITION BY run_id ORDER BY attempt, place),
    attempt, round, commit, judge, result, summary, failure
  FROM found;`;

// What has landed is in the tasks and the lanes. Only a landing that is under way becomes a candidate.
const FILL_CANDIDATES = `
  INSERT INTO candidates
  SELECT id, 'candidate:1', NULL, CASE WHEN candidate IS NULL THEN '{"state": "open"}' ELSE
    jsonb_build_object('state', 'recorded', 'stack', candidate - 'inDoubt', 'inDoubt', candidate->'inDoubt') END
  FROM runs
  WHERE candidate IS NOT NULL OR landing_queue <> '{}' OR (SELECT kind FROM lanes WHERE lanes.id = gate_lane) = 'land';`;

const FILL_DELIVERIES = `
  INSERT INTO deliveries
  SELECT id, (publishing->'owed')::boolean, (publishing->'begun')::boolean,
    ARRAY(SELECT jsonb_array_elements_text(publishing->'due')), ARRAY(SELECT jsonb_array_elements_text(publishing->'sending')),
    publishing->>'standing', publishing->>'pullRequest'
  FROM runs WHERE (publishing->'owed')::boolean OR (publishing->'begun')::boolean OR publishing->'due' <> '[]';`;

const FILL_RETRIES = `
  INSERT INTO retries
  SELECT run_id, attempt,
    jsonb_build_object(
      CASE WHEN spec->>'mode' IN ('advise', 'triage') THEN 'attempts.' || (spec->>'mode') ELSE 'attempts.build' END,
      spent->'buildAttempts', 'attempts.review', spent->'reviewAttempts', 'attempts.plan', spent->'planAttempts',
      'refine_rounds', spent->'refineRounds', 'conflicts', spent->'conflicts', 'deferrals', spent->'deferrals'),
    limited_since,
    CASE WHEN reason->>'code' <> 'approval.required' THEN pg_temp.with_remedy(reason, id, work, state = 'needs_human') END,
    false
  FROM tasks WHERE attempt IS NOT NULL AND state NOT IN ('done', 'cancelled');

  -- The gate had one count, for preparing and for landing.
  INSERT INTO retries
  SELECT id,
    CASE WHEN candidate IS NOT NULL OR (prepared AND EXISTS (SELECT FROM candidates WHERE run_id = runs.id))
      THEN 'candidate:1' ELSE 'run:prepare' END,
    jsonb_build_object('deferrals', gate_deferrals), NULL,
    CASE WHEN gate_closed THEN pg_temp.with_remedy(coalesce(nullif(halt->'reason', 'null'), reason), NULL, NULL, true)
      WHEN state <> 'needs_human' THEN pg_temp.with_remedy(reason, NULL, NULL, false) END,
    gate_closed AND candidate IS NOT NULL
  FROM runs WHERE ended_at IS NULL AND (gate_deferrals > 0 OR gate_closed);

  INSERT INTO retries
  SELECT id, 'run:' || (duty->>'kind'),
    jsonb_build_object('attempts.' || (duty->>'kind'), duty->'attempts', 'deferrals', duty->'deferrals'),
    (duty->>'limitedSince')::timestamptz, pg_temp.with_remedy(duty->'lastFailure', NULL, NULL, false), false
  FROM runs WHERE ended_at IS NULL AND duty IS NOT NULL;

  INSERT INTO retries
  SELECT id, 'run:final_review', jsonb_build_object('refine_rounds', final_refines), NULL, NULL, false
  FROM runs WHERE ended_at IS NULL AND final_refines > 0
  ON CONFLICT (run_id, owner) DO UPDATE SET spent = retries.spent || EXCLUDED.spent;

  INSERT INTO retries
  SELECT id, 'delivery', jsonb_build_object('deferrals', publishing->'deferrals'), NULL,
    pg_temp.with_remedy(publishing->'failure', NULL, NULL, publishing->'failure'->'until' IS NULL),
    publishing->'failure'->'until' IS NULL
  FROM runs WHERE ended_at IS NULL AND publishing->'failure' <> 'null';`;

const CHANGE_LANES = `
  ALTER TABLE lanes
    ADD COLUMN owner text,
    ADD COLUMN station text,
    ADD COLUMN needs text[] NOT NULL DEFAULT '{}',
    ADD COLUMN is_outdated boolean NOT NULL DEFAULT false;

  UPDATE lanes SET
    station = CASE WHEN kind IN ('prepare', 'land', 'publish') THEN 'land'
      WHEN kind IN ('review', 'final_review') THEN 'review' ELSE 'build' END,
    is_outdated = lanes.state <> 'ended' AND task IS NULL AND kind IN ('plan', 'final_review', 'curate')
      AND lanes.id IS DISTINCT FROM duty->>'lane',
    owner = CASE WHEN task IS NOT NULL THEN 'attempt:' || task || ':1'
      WHEN kind = 'publish' THEN 'delivery'
      WHEN kind = 'land' THEN CASE WHEN lanes.state = 'ended' THEN 'candidate:0' ELSE 'candidate:1' END
      ELSE 'run:' || kind END
  FROM runs WHERE runs.id = run_id;
  -- A lane of a dropped duty may be running beside the one that has taken its place.
  UPDATE lanes SET owner = owner || ':' || number WHERE is_outdated;

  ALTER TABLE lanes ALTER COLUMN owner SET NOT NULL, ALTER COLUMN station SET NOT NULL;
  DROP INDEX one_live_lane_per_task, one_publish_lane_per_run;
  CREATE UNIQUE INDEX one_live_lane_per_owner ON lanes (run_id, owner) WHERE state <> 'ended';`;

const CHANGE_TASKS = `
  ALTER TABLE tasks
    ADD COLUMN resume_at text,
    ADD COLUMN landing_place integer,
    ADD COLUMN was_dropped boolean NOT NULL DEFAULT false,
    ADD COLUMN replan jsonb;

  UPDATE tasks SET
    resume_at = CASE WHEN tasks.state IN ('pending', 'needs_human') THEN stage END,
    landing_place = CASE WHEN tasks.state = 'landing' THEN array_position(landing_queue, tasks.id) END,
    replan = CASE
      WHEN replan_for IS NOT NULL THEN jsonb_build_object('state', 'due', 'gaveUpOn', pg_temp.with_remedy(replan_for, tasks.id, work, true))
      WHEN replanned THEN '{"state": "used"}' ELSE '{"state": "unused"}' END,
    reason = CASE WHEN tasks.state = 'needs_human' THEN pg_temp.with_remedy(tasks.reason, tasks.id, work, true) END,
    summary = CASE WHEN outcome = 'split' THEN summary END
  FROM runs WHERE runs.id = run_id;

  UPDATE tasks SET was_dropped = true FROM events
  WHERE outcome = 'skipped' AND started_at IS NULL AND (events.run_id, events.at, events.type) = (tasks.run_id, ended_at, 'run.amended');

  ALTER TABLE tasks
    DROP CONSTRAINT only_accepted_work_lands,
    ALTER COLUMN replan SET NOT NULL,
    DROP COLUMN stage, DROP COLUMN replan_for, DROP COLUMN replanned, DROP COLUMN lane, DROP COLUMN build_lanes,
    DROP COLUMN round, DROP COLUMN spent, DROP COLUMN limited_since, DROP COLUMN feedback, DROP COLUMN base,
    DROP COLUMN work, DROP COLUMN work_ref, DROP COLUMN stale, DROP COLUMN conflicts, DROP COLUMN accepted_work,
    DROP COLUMN approved_work, DROP COLUMN landings_before, DROP COLUMN evidence, DROP COLUMN review,
    DROP COLUMN triage, DROP COLUMN answer, DROP COLUMN started_at,
    ADD CONSTRAINT waiting_task_knows_where_it_resumes CHECK ((resume_at IS NOT NULL) = (state IN ('pending', 'needs_human'))),
    ADD CONSTRAINT landing_task_has_a_place CHECK ((landing_place IS NOT NULL) = (state = 'landing')),
    ADD CONSTRAINT task_in_flight_has_an_attempt CHECK (attempt IS NOT NULL OR state NOT IN ('building', 'reviewing', 'landing'));
  CREATE INDEX landing_queue ON tasks (run_id, landing_place) WHERE state = 'landing';

  -- This invariant spans three tables, so it takes a trigger on each of the two that change. It looks into one table
  -- after the other, since the plan for a join could read all of the run's verdicts.
  CREATE FUNCTION require_accepted_work(of_run text, of_attempt text) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE work_commit text := (SELECT work->>'commit' FROM attempts WHERE run_id = of_run AND id = of_attempt);
  BEGIN
    PERFORM FROM verdicts
    WHERE run_id = of_run AND attempt = of_attempt AND commit = work_commit AND result = 'accepted' AND judge <> 'person';
    IF NOT FOUND THEN
      RAISE check_violation USING CONSTRAINT = 'only_accepted_work_lands', MESSAGE = format('no review has accepted the work of %s', of_attempt);
    END IF;
  END $$;
  CREATE FUNCTION task_begins_to_land() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    PERFORM require_accepted_work(NEW.run_id, NEW.attempt);
    RETURN NULL;
  END $$;
  CREATE FUNCTION work_has_changed() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    PERFORM require_accepted_work(run_id, attempt) FROM tasks
    WHERE run_id = NEW.run_id AND id = NEW.task AND (state = 'landing' OR commit IS NOT NULL);
    RETURN NULL;
  END $$;
  CREATE TRIGGER only_accepted_work_lands AFTER UPDATE ON tasks FOR EACH ROW
    WHEN (OLD.state <> 'landing' AND (NEW.state = 'landing' OR NEW.commit IS NOT NULL)) EXECUTE FUNCTION task_begins_to_land();
  CREATE TRIGGER only_accepted_work_lands AFTER UPDATE ON attempts FOR EACH ROW
    WHEN (OLD.work IS NOT NULL AND NEW.work->'commit' IS DISTINCT FROM OLD.work->'commit') EXECUTE FUNCTION work_has_changed();`;

const CHANGE_RUNS = `
  ALTER TABLE runs
    ADD COLUMN current_duty text,
    ADD COLUMN duties_done text[] NOT NULL DEFAULT '{}',
    ADD COLUMN is_head_stale boolean NOT NULL DEFAULT false;

  UPDATE runs SET
    current_duty = duty->>'kind',
    duties_done = array_remove(ARRAY[CASE WHEN final_accepted THEN 'final_review' END, CASE WHEN curated THEN 'curate' END], NULL),
    reason = CASE WHEN state = 'needs_human' THEN pg_temp.with_remedy(reason, NULL, NULL, true) END,
    halt = halt || jsonb_build_object('reason', pg_temp.with_remedy(halt->'reason', NULL, NULL, true)),
    tally = tally || jsonb_build_object(
      'plannedTasks', planned_tasks, 'landing', cardinality(landing_queue), 'landings', landings,
      'lanesOpened', lanes_opened, 'runningLanes', lanes_running, 'lanesSpent', lanes_spent,
      'candidates', (SELECT count(*) FROM candidates WHERE run_id = runs.id),
      'verdicts', (SELECT count(*) FROM verdicts WHERE run_id = runs.id));

  UPDATE webhook_outbox SET reason = pg_temp.with_remedy(reason, NULL, NULL, state = 'needs_human');

  ALTER TABLE runs
    DROP CONSTRAINT ended_run_is_still,
    ADD CONSTRAINT ended_run_is_still CHECK (ended_at IS NULL OR (tally->'runningLanes')::integer = 0);

  -- Older services may run on for a while. To them a missing column is a bug, over which a worker would drop its
  -- result, but an outage is waited out. Postgres reads \`runs.x\` as the call \`x(runs)\` where there is no such column,
  -- so a function in each column's place answers them as a database that cannot be used just now.
  DO $$ DECLARE dropped record; BEGIN
    FOR dropped IN
      SELECT attname AS name, format_type(atttypid, atttypmod) AS type FROM pg_attribute
      WHERE attrelid = 'runs'::regclass AND attname IN (
        'gate_lane', 'gate_deferrals', 'gate_closed', 'landing_queue', 'candidate', 'landings', 'duty', 'round', 'feedback',
        'final_refines', 'final_accepted', 'curated', 'publishing', 'planned_tasks', 'lanes_spent', 'lanes_opened', 'lanes_running')
    LOOP
      EXECUTE format('ALTER TABLE runs DROP COLUMN %I', dropped.name);
      EXECUTE format('CREATE FUNCTION %I(runs) RETURNS %s LANGUAGE plpgsql AS %L', dropped.name, dropped.type,
        $body$ BEGIN RAISE cannot_connect_now USING MESSAGE = 'it has been migrated, and needs a newer Laneway'; END $body$);
    END LOOP;
  END $$;

  DROP FUNCTION pg_temp.with_remedy;
  UPDATE schema_compatibility SET oldest_reader = 6;`;

export class FactsAsRows implements MigrationInterface {
  readonly name = "FactsAsRows0000000000006";

  async up(runner: QueryRunner): Promise<void> {
    const fills = [FILL_ATTEMPTS, FILL_VERDICTS, FILL_CANDIDATES, FILL_DELIVERIES, FILL_RETRIES];
    // The fills read the columns that the changes then drop.
    for (const step of [LOCK_TABLES, NEW_TABLES, WITH_REMEDY, ...fills, CHANGE_LANES, CHANGE_TASKS, CHANGE_RUNS])
      await runner.query(step);
  }

  down(): Promise<void> {
    return Promise.reject(new Error("Migrations only go forward. Restore a backup to go back."));
  }
}
