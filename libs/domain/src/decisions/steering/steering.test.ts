import { expect, it } from "vitest";
import { commitNamed, Story } from "../../memory/story.ts";
import { taskSchema } from "../../plan/task-schema.ts";
import { runDigest } from "../../records/run.ts";
import { amendPlan } from "./amend-plan.ts";
import { approveRun, changeRun, resumeRun } from "./steer-run.ts";
import { approveTask, retryTask, skipTask } from "./steer-task.ts";

const [a, b] = ["a", "b"].map((id) => ({ id, scope: [id] }));

const amendTo = (story, ids) => {
  const tasks = ids.map((id) => story.task(id).spec);
  story.decide((draft) => amendPlan(draft, { ...story.run.settings, tasks }));
};

it("retries a review whose set-up failed on the target as it is now, even while the run is busy", () => {
  const story = new Story({ limits: { attempts: 1 }, tasks: [a, b] });
  story.build("a");
  story.fail("review a", "setup.failed", { systemic: true });

  story.decide((draft) => retryTask(draft, "a", {}));
  story.admitAndPrepare("mended");
  expect(story.claim("build a")).toMatchObject({
    change: { work: commitNamed("a") },
    mergeOnto: commitNamed("mended"),
  });
});

it("lets other tasks go on while such a retry waits behind a landing", () => {
  const story = new Story({ limits: { attempts: 1 }, tasks: [a, b, { id: "c", scope: ["c"] }] });
  story.fail("build a", "setup.failed");
  story.build("b");
  story.accept("b");
  story.claim("land");

  story.decide((draft) => retryTask(draft, "a", {}));
  story.build("c");
  expect(story.lanes).toEqual(["land", "review c"]);
  story.land();
  story.admitAndPrepare("mended");
  expect(story.claim("build a")).toMatchObject({ change: { base: commitNamed("mended") } });
});

it("retries any other review without paying a builder", () => {
  const story = new Story({ limits: { attempts: 1 }, tasks: [a, b] });
  story.build("a");
  story.fail("review a", "review.no_verdict");
  story.decide((draft) => retryTask(draft, "a", {}));
  expect(story.lanes).toEqual(["build b", "review a"]);
});

it("refuses an amendment that would restore a task which an earlier one dropped", () => {
  const story = new Story({ parallel: 1, tasks: [a, b] });
  amendTo(story, ["a"]);
  expect(() => amendTo(story, ["a", "b"])).toThrow("cannot be restored");
});

it("still takes an amendment that lists a task which a person skipped", () => {
  const story = new Story({ parallel: 1, tasks: [a, b] });
  story.decide((draft) => skipTask(draft, "b", {}));
  amendTo(story, ["a", "b"]);
  expect(story.task("b").status).toMatchObject({ outcome: "skipped" });
});

it("ignores the result of a planner whose work an amendment has done for it", () => {
  const story = new Story({ goal: "A shop" });
  story.claim("plan");
  story.decide((draft) => amendPlan(draft, { ...story.run.settings, tasks: [taskSchema.parse(a)] }));
  story.finish("plan", { code: "planned", tasks: [b], summary: null });
  expect([...story.memory.tasks.keys()]).toEqual(["a"]);
});

it("binds an approval to its commit", () => {
  const story = new Story({ tasks: [{ ...a, risk: "critical" }, b] });
  story.build("a", "first");
  story.accept("a");
  expect(() => story.decide((draft) => approveTask(draft, "a", commitNamed("other")))).toThrow(commitNamed("first"));
  story.decide((draft) => approveTask(draft, "a", commitNamed("first")));

  const sentBack = [{ task: "a", work: commitNamed("first"), failure: { code: "check.failed", message: "Red." } }];
  story.finish("land", { code: "landed", head: commitNamed("start"), landings: [], sentBack });
  story.build("a", "second");
  story.accept("a");
  expect(story.task("a").status).toMatchObject({ reason: { remedy: { commit: commitNamed("second") } } });
});

it("makes a landing that backs off try again at once on a resume", () => {
  const story = new Story({ tasks: [a] });
  story.build("a");
  story.accept("a");
  story.fail("land", "target.checked_out");
  story.decide(resumeRun);
  expect(story.lane("land").notBefore).toEqual(story.now);
});

it.each([
  ["a retry", (draft) => retryTask(draft, "a", {})],
  ["a skip", (draft) => skipTask(draft, "a", {})],
])("strands none of a breaker's tasks when %s of one lets the run go on", (_, act) => {
  const story = new Story({ tasks: [a, b], breaker: { errors: 2 }, limits: { attempts: 1 } });
  for (const id of ["a", "b"]) story.fail(`build ${id}`, "setup.failed", { systemic: true });
  expect(story.run.status).toMatchObject({ reason: { code: "breaker.open" } });

  story.decide(act);
  expect(story.task("b").status.state).toBe("pending");
});

it("refuses the approval of a plan whose limit has been raised since it was read", () => {
  const story = new Story({ approval: "required", limits: { cost_usd: 5 }, tasks: [a] });
  const asRead = runDigest(story.run);
  story.decide((draft) => changeRun(draft, { priority: 1, limits: { cost_usd: 5 } }));
  expect(runDigest(story.run)).toBe(asRead);

  story.decide((draft) => changeRun(draft, { limits: { cost_usd: 500 } }));
  expect(() => story.decide((draft) => approveRun(draft, asRead))).toThrow("not the digest");
  story.decide((draft) => approveRun(draft, runDigest(story.run)));
  expect(story.run.status.state).toBe("queued");
});
