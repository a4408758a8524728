import { expect, test } from "vitest";
import { query } from "../kit/index.ts";
import { sampledDatabase } from "./samples.ts";

const PARKED = "WHERE state = 'needs_human'";
const LANDED = "WHERE outcome = 'landed'";
const REVIVE_LANES = "UPDATE lanes SET state = 'claimed', result = NULL";

/** For each constraint, a change to the sample rows that breaks it alone. */
const BREACHES = {
  run_state_is_known: `UPDATE runs SET state = 'lost' ${PARKED}`,
  run_ends_done_or_cancelled: `UPDATE runs SET state = 'done' ${PARKED}`,
  ended_run_is_still: "UPDATE runs SET lanes_running = 1 WHERE state = 'done'",
  parked_run_says_why: `UPDATE runs SET reason = NULL ${PARKED}`,
  only_ended_runs_are_pruned: `UPDATE runs SET output_pruned_at = now() ${PARKED}`,
  one_working_run_per_target: "UPDATE runs SET state = 'active', ended_at = NULL, target = 'one'",
  task_state_is_known: `UPDATE tasks SET state = 'lost' ${PARKED}`,
  done_task_has_an_outcome: `UPDATE tasks SET state = 'done' ${PARKED}`,
  landed_task_has_a_commit: `UPDATE tasks SET commit = NULL ${LANDED}`,
  only_accepted_work_lands: `UPDATE tasks SET work = base ${LANDED}`,
  task_starts_after_its_dependencies: "UPDATE tasks SET state = 'building' WHERE open_dependencies > 0",
  parked_task_says_why: `UPDATE tasks SET reason = NULL ${PARKED}`,
  tasks_in_order: "UPDATE tasks SET position = 0",
  landed_tasks: "UPDATE tasks SET landing_number = 1",
  lane_state_is_known: "UPDATE lanes SET state = 'lost', result = NULL, token_hash = NULL",
  claimed_lane_has_a_token: `${REVIVE_LANES}, token_hash = NULL`,
  ended_lane_has_a_result: "UPDATE lanes SET result = NULL",
  lanes_in_order: "UPDATE lanes SET number = 1",
  one_lane_per_token: "UPDATE lanes SET token_hash = 'one'",
  one_live_lane_per_task: `${REVIVE_LANES} WHERE task IS NOT NULL`,
  one_gate_lane_per_run: `${REVIVE_LANES} WHERE task IS NULL`,
  lane_output_stream_check: "UPDATE lane_output SET stream = 'other'",
  events_pkey: "UPDATE events SET id = 1",
  tokens_role_check: "UPDATE tokens SET role = 'owner'",
  one_token_per_name: "INSERT INTO tokens (hash, name, role, created_by) SELECT 'other', name, role, name FROM tokens",
  schema_compatibility_pkey: "INSERT INTO schema_compatibility (oldest_reader) VALUES (2)",
};

test("the tables refuse every state that the rules must never produce", async () => {
  const url = await sampledDatabase();
  for (const [constraint, breach] of Object.entries(BREACHES)) {
    await expect.soft(query(url, `BEGIN; ${breach}; ROLLBACK`), breach).rejects.toMatchObject({ constraint });
  }
});
