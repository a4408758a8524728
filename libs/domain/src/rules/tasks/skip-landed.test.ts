import { expect, test } from "vitest";
import { admitRun } from "../../decisions/admit-run.ts";
import { amendPlan } from "../../decisions/steering/amend-plan.ts";
import { pauseRun, resumeRun } from "../../decisions/steering/steer-run.ts";
import { commitNamed, Story } from "../../memory/story.ts";
import { tasksSchema } from "../../plan/task-schema.ts";
import { outcomeOf, taskSummary } from "../../records/task.ts";

const task = (id: string, ...depends_on: string[]) => ({ id, scope: [id], depends_on });

function prepare(story: Story, landed: string[]): void {
  const landedBefore = landed.map((id) => ({ task: id, commit: commitNamed(`old ${id}`) }));
  const start = commitNamed("start");
  story.finish("prepare", { code: "prepared", base: "main", baseCommit: start, head: start, landedBefore });
}

/** A run whose first look at the target finds those tasks. */
function storyAfter(landed: string[], fields: object): Story {
  class Again extends Story {
    override admitAndPrepare(): void {
      this.decide(admitRun);
      prepare(this, landed);
    }
  }
  return new Again({ skip_landed: true, ...fields });
}

function lookAgain(story: Story, landed: string[]): void {
  story.decide(pauseRun);
  story.decide(resumeRun);
  story.decide(admitRun);
  prepare(story, landed);
}

test("a task that has landed gets no lane, names its commit, and lets its dependents start", () => {
  const story = storyAfter(["a", "gone"], { tasks: [task("a"), task("b", "a")] });
  expect(story.lanes).toEqual(["build b"]);
  expect(outcomeOf(story.task("a"))).toBe("unchanged");
  expect(taskSummary(story.task("a"), story.memory.attemptOf(story.task("a")))).toContain(commitNamed("old a"));
});

test("a run whose tasks have all landed is done, with their group", () => {
  const story = storyAfter(["a", "b"], { tasks: [task("a"), task("b"), { ...task("both", "a", "b"), mode: "split" }] });
  expect(story.run.status.state).toBe("done");
});

test("what waits through skipped tasks still waits for one that has not landed", () => {
  const story = storyAfter(["b", "c"], { tasks: [task("a"), task("b", "a"), task("c", "b"), task("d", "c")] });
  expect(story.lanes).toEqual(["build a"]);
  story.build("a");
  story.accept("a");
  story.land();
  expect(story.lanes).toEqual(["build d"]);
});

test.for([{ mode: "sync" }, { mode: "advise" }, { reverts: commitNamed("any") }])("%j is never skipped", (fields) => {
  expect(outcomeOf(storyAfter(["a"], { tasks: [{ id: "a", ...fields }] }).task("a"))).toBeNull();
});

test("nothing is skipped without the key", () => {
  expect(storyAfter(["a"], { skip_landed: false, tasks: [task("a")] }).lanes).toEqual(["build a"]);
});

test("a task that has started, and the parts that its builder has named, are left alone", () => {
  const story = storyAfter([], { parallel: 1, tasks: [{ id: "a" }] });
  story.finish("build a", { code: "split", tasks: [{ id: "first" }, { id: "second" }], summary: null });
  lookAgain(story, ["a", "first", "second"]);
  expect(story.run.tally.done).toBe(0);
});

test("the plan agent's tasks are left alone", () => {
  const story = storyAfter([], { goal: "Export invoices" });
  story.finish("plan", { code: "planned", tasks: [task("store")], summary: null });
  prepare(story, ["store"]);
  expect(story.lanes).toEqual(["build store"]);
});

test("a task that an amendment adds waits for a look at the target", () => {
  const story = storyAfter([], { tasks: [task("a")] });
  const tasks = tasksSchema.parse([task("a"), task("old"), task("new")]);
  story.decide((draft) => amendPlan(draft, { ...story.run.settings, tasks }));
  expect(story.lanes).toEqual(["build a", "prepare"]);
  prepare(story, ["old"]);
  expect(story.lanes).toEqual(["build a", "build new"]);
});
