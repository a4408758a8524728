import { BUILT_IN_AGENTS } from "@laneway/domain";
import type { VNode } from "preact";

export interface Goal {
  goal: string;
  repo: string;
  agent: string;
  check: string;
}

export const NO_GOAL: Goal = { goal: "", repo: "", agent: BUILT_IN_AGENTS[0], check: "" };

/** A person approves the tasks that the agent writes, before any is built. */
export function planOfGoal({ goal, repo, agent, check }: Goal): string {
  const checks = check.trim() === "" ? [] : [check];
  const title = goal.trim().split("\n", 1)[0]?.slice(0, 72).toWellFormed();
  return JSON.stringify({ title, goal, repo: repo.trim(), agents: { build: agent }, checks, approval: "plan" });
}

export function GoalFields({ goal, onChange }: { goal: Goal; onChange: (goal: Goal) => void }): VNode {
  function bound(name: keyof Goal): { value: string; onInput: (event: { currentTarget: { value: string } }) => void } {
    return { value: goal[name], onInput: (event) => onChange({ ...goal, [name]: event.currentTarget.value }) };
  }
  return (
    <>
      <label class="field">
        Goal
        <textarea rows={6} required placeholder="Customers can export invoices as CSV" {...bound("goal")} />
      </label>
      <label class="field">
        Repository
        <input required placeholder="A URL, or a full path on the workers' machine" {...bound("repo")} />
      </label>
      <label class="field">
        Check that each task must pass (optional)
        <input class="mono" placeholder="npm test" {...bound("check")} />
      </label>
      <label class="field">
        Agent
        <select {...bound("agent")}>
          {BUILT_IN_AGENTS.map((agent) => (
            <option>{agent}</option>
          ))}
        </select>
      </label>
      <p class="quiet small">You approve the tasks that the agent writes, before any is built.</p>
    </>
  );
}
