import fc from "fast-check";
import { expect, it } from "vitest";
import { attemptOf } from "../../draft/owner-queries.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { explainTask } from "../../explain/explain-task.ts";
import { heldBackBy } from "../../explain/held-back.ts";
import { MemoryRun } from "../../memory/memory-run.ts";
import { MAX_PARALLEL, planSchema } from "../../plan/schema.ts";
import { previewPlan } from "../../preview/preview-plan.ts";
import { isInFlight } from "../../records/states.ts";
import { byUrgency, isReady } from "../../records/task.ts";
import { scopesOverlap } from "../../scope/scope.ts";
import { footprintOf, StartRound } from "../../scope/start-round.ts";
import { finishTask } from "../tasks/finish-task.ts";
import { parkTask, returnToPending } from "../tasks/move-task.ts";
import { startTasks } from "./start-tasks.ts";
import { changeTask } from "./task-status.ts";

const NOW = new Date(0);
const RUNS = { seed: 1, numRuns: 100 };
const ENTRIES = ["a/1.ts", "a/2.ts", "a/3.css", "b/1.ts", "b/2.css", "c", "d", "a", "b/*.ts", "**/*.css", "**"];

const planOf = (fields) => planSchema.parse({ agents: { build: { command: ["agent"] } }, ...fields });

/** Long enough, and crowded enough, for a round to need several pages. */
const plans = fc
  .record({
    parallel: fc.constantFrom(1, 2, 3, 6, 20),
    shared: fc.constantFrom([], [], ["c"], ["a", "d"]),
    tasks: fc.array(
      fc.record({
        scope: fc.array(fc.constantFrom(...ENTRIES), { minLength: 1, maxLength: 2 }),
        priority: fc.integer({ min: 1, max: 3 }),
        after: fc.array(fc.nat(150), { maxLength: 2 }),
      }),
      { minLength: 1, maxLength: 60, size: "max" },
    ),
  })
  .map(({ tasks, ...settings }) =>
    planOf({
      ...settings,
      tasks: tasks.map(({ after, ...task }, n) => ({
        ...task,
        id: `t${n}`,
        depends_on: after.filter((earlier) => earlier < n).map((earlier) => `t${earlier}`),
      })),
    }),
  );

/** What becomes of one of the tasks in flight, at each step. */
const FATES = {
  lands: (draft, task) => finishTask(draft, task, { outcome: "unchanged", landing: null }),
  parks: (draft, task) => parkTask(draft, task, { code: "agent.blocked", message: "Why?", remedy: { type: "resume" } }),
  *conflicts(draft, task) {
    changeTask(draft, task, { footprint: footprintOf(task.spec.scope, draft.run.settings.shared, true) });
    yield* returnToPending(draft, { task, attempt: yield* attemptOf(draft, task) });
  },
};
const histories = fc.array(fc.tuple(fc.nat(), fc.constantFrom("lands", "lands", "lands", "parks", "conflicts")), {
  maxLength: 40,
  size: "max",
});

const tasksOf = (memory) => [...memory.tasks.values()];
const inFlight = (memory) => tasksOf(memory).filter(({ status }) => isInFlight(status.state));

function activeRun(plan) {
  const memory = new MemoryRun({ id: "r", plan, repo: "/repo", submittedBy: "test" }, NOW);
  memory.run = { ...memory.run, status: { state: "active" }, prepared: true };
  return memory;
}

/** Ends some tasks and, in the same decision, starts others. */
function step(memory, ended = [], fate = "lands") {
  const { decision } = memory.decide(NOW, "test", function* (draft) {
    for (const task of yield* findTasks(draft, ended)) yield* FATES[fate](draft, task) ?? [];
    yield* startTasks(draft);
  });
  const started = decision?.events.filter(({ type }) => type === "task.building").map(({ task }) => task) ?? [];
  return { decision, started };
}

/** The arguments of each step, from the run's first. */
function* stepsOf(memory, history) {
  yield [[], "lands"];
  for (const [choice, fate] of history) {
    const running = inFlight(memory);
    if (running.length > 0) yield [[running[choice % running.length].id], fate];
  }
}

function copyOf(memory, plan, order = (tasks) => tasks) {
  const copy = activeRun(plan);
  copy.run = structuredClone(memory.run);
  copy.tasks.clear();
  for (const task of order(structuredClone(tasksOf(memory)))) copy.tasks.set(task.id, task);
  for (const attempt of structuredClone(memory.attempts).values()) copy.attempts.set(attempt.id, attempt);
  return copy;
}

it("makes the same decision from the same state, in whatever order that was stored", () => {
  const property = fc.property(plans, histories, (plan, history) => {
    const memory = activeRun(plan);
    for (const [ended, fate] of stepsOf(memory, history.slice(0, 10))) {
      const twin = copyOf(memory, plan, (tasks) => tasks.toReversed());
      expect(step(twin, ended, fate)).toEqual(step(memory, ended, fate));
    }
  });
  fc.assert(property, { ...RUNS, numRuns: 30 });
});

it("starts exactly what one plain pass over all ready tasks would, though it reads pages and skips queues", () => {
  const property = fc.property(plans, histories, (plan, history) => {
    const memory = activeRun(plan);
    for (const [ended, fate] of stepsOf(memory, history)) {
      const { started } = step(memory, ended, fate);
      const holders = inFlight(memory).filter(({ id }) => !started.includes(id));
      const ready = tasksOf(memory).filter((task) => isReady(task) || started.includes(task.id));
      const round = new StartRound(holders, plan.parallel - holders.length);
      const expected = ready.toSorted(byUrgency).filter((task) => !round.isFull && round.offer(task) === null);
      expect(started).toEqual(expected.map(({ id }) => id));
    }
  });
  fc.assert(property, RUNS);
});

it("starts the preview's waves when each wave's tasks land together", () => {
  const property = fc.property(plans, (plan) => {
    const memory = activeRun({ ...plan, parallel: MAX_PARALLEL });
    const waves = [];
    for (let wave = step(memory).started; wave.length > 0; wave = step(memory, wave).started) waves.push(wave);
    expect(waves).toEqual(previewPlan(plan).waves);
  });
  fc.assert(property, RUNS);
});

it("starts a wide task as soon as those in its way have ended, however many narrow ones could go first", () => {
  const narrowScopes = fc.array(fc.constantFrom(...ENTRIES.slice(0, 7)), { minLength: 20, maxLength: 40 });
  const choices = fc.infiniteStream(fc.nat());
  const property = fc.property(fc.constantFrom("a", "**/*.ts", "**"), narrowScopes, choices, (wide, scopes, choice) => {
    const tasks = [
      { id: "first", scope: ["gate"], priority: 1 },
      { id: "wide", scope: [wide], priority: 1, depends_on: ["first"] },
      ...scopes.map((entry, n) => ({ id: `t${n}`, scope: [entry] })),
    ];
    const memory = activeRun(planOf({ parallel: 5, tasks }));
    step(memory);
    step(memory, ["first"]);
    const isInTheWay = ({ spec }) => scopesOverlap(spec.scope, [wide]);
    const ahead = inFlight(memory).filter(isInTheWay);
    while (memory.tasks.get("wide").status.state === "pending") {
      const running = inFlight(memory);
      expect(running.some(isInTheWay)).toBe(true);
      expect(ahead).toEqual(expect.arrayContaining(running.filter(isInTheWay)));
      step(memory, [running[choice.next().value % running.length].id]);
    }
    expect(memory.tasks.get("wide").status.state).toBe("building");
  });
  fc.assert(property, RUNS);
});

it("gives every waiting task a reason that is true", () => {
  const property = fc.property(plans, histories, (plan, history) => {
    const memory = activeRun(plan);
    for (const [ended, fate] of stepsOf(memory, history)) step(memory, ended, fate);
    const running = inFlight(memory);
    const unfinished = tasksOf(memory).filter(({ status }) => status.state !== "done");
    const around = {
      now: NOW,
      liveLanes: new Map(),
      retries: new Map(),
      shortages: [],
      holds: [],
      locks: new StartRound(running, 0),
      unfinished: new Set(unfinished.map(({ id }) => id)),
      heldBackBy: heldBackBy(unfinished.map((task) => ({ ...task, state: task.status.state }))),
    };
    const openDependencies = ({ spec }) => unfinished.filter(({ id }) => spec.depends_on.includes(id));
    const isHeldBack = (task) =>
      openDependencies(task).some((open) => open.status.state === "needs_human" || isHeldBack(open));
    const isAhead = (other, task) => isInFlight(other.status.state) || (isReady(other) && byUrgency(other, task) < 0);
    const truths = {
      "dependency.blocked": isHeldBack,
      "dependency.open": (task) => openDependencies(task).length > 0 && !isHeldBack(task),
      "scope.held": (task) =>
        unfinished.some((other) => isAhead(other, task) && scopesOverlap(other.spec.scope, task.spec.scope)),
      "parallel.full": () => running.length === plan.parallel,
    };

    for (const task of unfinished.filter(({ status }) => status.state === "pending")) {
      const { code, message, remedy } = explainTask(memory.run, task, around);
      expect(truths[code](task), `${task.id}: ${message}`).toBe(true);
      expect(remedy.type).toBe(code === "dependency.blocked" ? "retry" : "wait");
    }
  });
  fc.assert(property, RUNS);
});
