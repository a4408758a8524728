import { BUILT_IN_AGENTS } from "@laneway/domain";
import type { VNode } from "preact";
import { useDraft, type Draft } from "../live/use-draft.ts";

export type Goal = Record<"goal" | "repo" | "agent" | "check", Draft>;

export function useGoal(): Goal {
  const agent = useDraft("new/agent");
  return {
    goal: useDraft("new/goal"),
    repo: useDraft("new/repo"),
    check: useDraft("new/check"),
    agent: { ...agent, text: agent.text || BUILT_IN_AGENTS[0] },
  };
}

/** A person approves the tasks that the agent writes, before any is built. */
export function planOfGoal({ goal, repo, agent, check }: Goal): string {
  const checks = check.text.trim() === "" ? [] : [check.text];
  const title = goal.text.trim().split("\n", 1)[0]?.slice(0, 72).toWellFormed();
  return JSON.stringify({
    title,
    goal: goal.text,
    repo: repo.text.trim(),
    agents: { build: agent.text },
    checks,
    approval: "plan",
  });
}

export function GoalFields({ goal }: { goal: Goal }): VNode {
  function bound(name: keyof Goal): { value: string; onInput: (event: { currentTarget: { value: string } }) => void } {
    return { value: goal[name].text, onInput: (event) => goal[name].set(event.currentTarget.value) };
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
