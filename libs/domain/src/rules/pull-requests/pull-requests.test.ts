import { expect, test } from "vitest";
import { amendPlan } from "../../decisions/steering/amend-plan.ts";
import { syncRun } from "../../decisions/steering/steer-run.ts";
import { skipTask } from "../../decisions/steering/steer-task.ts";
import { commitNamed, Story } from "../../memory/story.ts";
import { checkPlan } from "../../plan/check-plan.ts";
import type { Reading } from "../../records/forge-results.ts";

const task = (id: string, ...depends_on: string[]) => ({ id, scope: [id], depends_on });
const remark = (id: string) => ({ id, author: "ada", message: id, thread: null, file: null, line: null });

class Shop extends Story {
  constructor(...tasks: ReturnType<typeof task>[]) {
    super({ pull_request: "per_task", target: "staging", limits: { refine_rounds: 1 }, tasks });
  }

  pull(id: string) {
    return this.memory.pullRequests.get(id)!;
  }

  /** Builds the task, and has its work accepted and pushed. Returns the branch that it is to be merged into. */
  deliver(id: string, work = id) {
    this.build(id, work);
    this.accept(id);
    const { into, entry } = this.claim(`deliver ${id}`);
    const number = this.task(id).position + 1;
    const branch = { head: commitNamed(`pushed ${work}`), base: entry.change.base, theirPaths: [] };
    this.finish(`deliver ${id}`, { code: "delivered", pull: { number, url: `https://forge/${number}` }, into, branch });
    return into;
  }

  read(id: string, reading: Partial<Reading>, head = this.run.head!) {
    this.finish("poll", { code: "polled", head, readings: [{ task: id, knownHead: this.pull(id).head, ...reading }] });
  }

  end(id: string, mergedAs: string | null) {
    const { number, url, head, base } = this.pull(id);
    this.read(id, { ending: { number, url, head, into: base, mergedAs, isBaseGone: false } }, mergedAs ?? undefined);
  }
}

test("a task is stacked only on a dependency that depends on all of its others", () => {
  const shop = new Shop(task("a"), task("b"), task("c", "a"), task("both", "a", "b"), task("top", "a", "c"));
  expect([shop.deliver("a"), shop.deliver("b")]).toEqual(["staging", "staging"]);
  expect(shop.lanes.toSorted()).toEqual(["build c", "poll"]);
  expect([shop.deliver("c"), shop.deliver("top")]).toEqual([shop.pull("a").branch, shop.pull("c").branch]);

  shop.end("b", commitNamed("merged b"));
  expect(shop.task("both").status.state).toBe("pending");
  shop.end("a", commitNamed("merged a"));
  expect(shop.claim("build both")).toMatchObject({ change: { base: commitNamed("merged a") } });
  expect(shop.claim("deliver c")).toMatchObject({ into: "staging", wasInto: shop.pull("a").branch });
});

test("a remark makes one round, however often it is read, and renews what red CI has spent", () => {
  const shop = new Shop(task("a"));
  const red = (id: string) => ({ refusals: [{ id, failure: { code: "check.failed", message: id } as const }] });
  shop.deliver("a");
  shop.read("a", red("first"));
  shop.deliver("a", "second");
  shop.read("a", { remarks: [remark("one"), remark("two")] });
  shop.deliver("a", "third");
  shop.read("a", { remarks: [remark("one")], ...red("first") });
  expect(shop.lanes).toEqual(["poll"]);

  shop.read("a", red("third"));
  shop.deliver("a", "fourth");
  shop.read("a", red("fourth"));
  expect(shop.run.status.state).toBe("needs_human");
  const refusals = shop.memory.verdicts.filter(({ judge }) => judge === "forge").map(({ failure }) => failure!.code);
  expect(refusals).toEqual(["check.failed", "review.rejected", "check.failed", "check.failed"]);
});

test("a skip that comes after the merge is too late", () => {
  const shop = new Shop(task("a"));
  shop.deliver("a");
  shop.decide((draft) => skipTask(draft, "a", {}));
  expect(shop.claim("poll")).toMatchObject({ pulls: [{ isWithdrawn: true }] });
  shop.end("a", commitNamed("merged"));
  expect(shop.task("a").status).toMatchObject({ outcome: "landed", commit: commitNamed("merged") });
  expect(shop.run.status.state).toBe("done");
});

test("what only a gate can do is refused, in a plan and in a run", () => {
  const agents = { build: { command: ["agent"] } };
  const problemsWith = (fields: object) =>
    checkPlan({ agents, tasks: [task("a")], ...fields }).problems.map(({ path }) => path);
  expect(problemsWith({ merge: "auto" })).toEqual([["merge"]]);
  expect(problemsWith({ pull_request: "per_task", sync: "end", checks: [{ forge: "required" }] })).toEqual([
    ["sync"],
    ["checks", 0],
  ]);

  const shop = new Shop(task("a"));
  expect(() => shop.decide(syncRun)).toThrow("only merges on the forge change staging");
  const { plan } = checkPlan({ agents, tasks: [task("a")] });
  expect(() => shop.decide((draft) => amendPlan(draft, plan))).toThrow("`pull_request` cannot be amended");
});
