import { describe, expect, it } from "vitest";
import { checkPlan } from "./check-plan.ts";
import { planDigest } from "./plan-digest.ts";
import { MAX_TASKS } from "./task-schema.ts";

const check = (tasks, fields = {}) => checkPlan({ agents: { build: { command: ["agent"] } }, tasks, ...fields });
const tasksOf = (tasks, fields = {}) => {
  const checked = check(tasks, fields);
  expect(checked.problems).toBeUndefined();
  return checked.plan.tasks;
};
const edgesOf = (tasks, fields = {}) =>
  Object.fromEntries(tasksOf(tasks, fields).map(({ id, depends_on }) => [id, depends_on.join(" ")]));
const said = ({ problems }) => problems.map(({ path, message, fix }) => `${path.join(".")}: ${message}. ${fix}`);
const numbered = (count) => Array.from({ length: count }, (_, n) => `libs/lib${n}`);

const LIBS = ["libs/http", "libs/mail", "libs/queue"];
const esm = { id: "esm-{name}", for_each: LIBS };

describe("for_each", () => {
  it("gives the plan that writing the tasks out would", () => {
    const taskFor = (item, name) => ({
      id: `esm-${name}`,
      title: `Convert ${name}`,
      prompt: `Convert ${item}.`,
      suspect: `${name} looks done`,
      scope: [item, `{docs,test}/${name}`],
      checks: [`make -C ${item}`, { run: "lint", paths: [`${item}/src`], lock: name }],
      agents: { build: { command: ["codemod", `--dir=${item}`] }, review: "claude" },
    });
    const short = check([{ ...taskFor("{item}", "{name}"), for_each: ["libs/http", "libs/mail"] }]).plan;
    const long = check([taskFor("libs/http", "http"), taskFor("libs/mail", "mail")]).plan;
    expect(short).toEqual(long);
    expect(planDigest(short)).toBe(planDigest(long));
  });

  it("leaves other braces alone, and those of a task without for_each", () => {
    const prompt = "${name} {{name}} {other} {a,b} {name}";
    const tasks = tasksOf([
      { id: "{name}", for_each: ["x{item}$&"], prompt },
      { id: "plain", prompt },
    ]);
    expect(tasks.map((task) => task.prompt)).toEqual(["${name} {{name}} {other} {a,b} x{item}$&", prompt]);
  });

  it.each([
    ["{item}", "libs/Café bar", "libs-Cafe-bar"],
    ["{name}", ".github", "github"],
    ["a-{name}", "libs/mail/", "a-mail"],
    ["a-{item}", "@team/[id]", "a-team-id"],
    ["v{name}", 18, "v18"],
  ])("makes the id %s of %j", (id, item, expected) => {
    expect(tasksOf([{ id, for_each: [item] }])[0].id).toBe(expected);
  });

  it.each(["app/[id]", "app/(shop)", "{{project}}", "a,b", "my lib"])("takes %j as a plain path", (item) => {
    expect(tasksOf([{ id: "{name}", for_each: [item], scope: ["{item}/src"] }])[0].scope).toEqual([`${item}/src`]);
  });

  it.each([
    ["a*", "{item}"],
    ["a?", "{item}"],
    ["x{a,b}", "{item}"],
    ["a,src", "{docs,{item}}"],
    ["a\\b", "{item}"],
    ["a/../b", "{item}"],
    ["src ", "{item}"],
    ["!a", "{item}"],
  ])("refuses the item %j in the scope %s", (item, entry) => {
    expect(said(check([{ id: "a-{item}", for_each: [item], scope: [entry] }]))).toEqual([
      expect.stringMatching(/^tasks\.0\.scope/),
    ]);
  });

  it.each([
    [{ id: "esm", for_each: LIBS }, /tasks\.1\.id: every task .* such as "esm-\{name\}"/],
    [{ id: "esm-{name}" }, /tasks\.1\.id: .* has no for_each/],
    [{ id: "esm", canary: 1 }, /tasks\.1\.canary: .* has no for_each/],
    [{ id: "esm-{dir}", for_each: LIBS }, /tasks\.1\.id: .*holds \{item\} or \{name\}/],
    [{ ...esm, for_each: "libs/*" }, /tasks\.1\.for_each: .*only the laneway command.*List the items/],
    [{ ...esm, for_each: ["libs/*"] }, /tasks\.1\.id: .*one glob and no list/],
    [{ ...esm, for_each: [] }, /tasks\.1\.for_each: .*at least 1/],
    [{ ...esm, for_each: ["a\nb"] }, /tasks\.1\.for_each\.0: .*one line/],
    [{ ...esm, for_each: ["a", "a"] }, /tasks\.1\.for_each: .*"a" twice/],
    [{ ...esm, for_each: ["apps/x", "libs/x"] }, /tasks\.1\.id: .*both give the id "esm-x". Write \{item\}/],
    [{ ...esm, for_each: ["日本"] }, /tasks\.1\.id: the item "日本" .* no letter/],
    [{ ...esm, for_each: ["x".repeat(200)] }, /tasks\.1\.id: tasks\[1\]\.id cannot be "esm-x/],
    [{ ...esm, canary: -1 }, /tasks\.1\.canary: .*at least 0/],
    [{ ...esm, risk: "high" }, /tasks\.1\.risk: /],
    [{ id: "esm", foreach: LIBS }, /tasks\.1\.foreach: .*Did you mean for_each\?/],
    [{ id: "end", depends_on: ["frist-{name}"] }, /tasks\.1\.depends_on: .*Did you mean first-\{name\}\?/],
    [{ id: "first-b" }, /tasks\.1\.id: .*already used by tasks\[0\]/],
  ])("says once, at the template, what is wrong with %j", (task, problem) => {
    const first = { id: "first-{name}", for_each: ["a", "b"] };
    expect(said(check([first, task]))).toEqual([expect.stringMatching(problem)]);
  });

  it("names only the first few items that share a mistake", () => {
    const { problems } = check([{ ...esm, for_each: numbered(500), depends_on: ["gone-{name}"] }]);
    expect(problems.map(({ path }) => path)).toEqual(Array.from({ length: 3 }, () => ["tasks", 0, "depends_on"]));
  });

  it("refuses {item} in a command that serves the whole run", () => {
    expect(check([esm], { checks: ["make -C {item}"] }).problems).toMatchObject([{ path: ["checks"] }]);
  });

  it("has a single task wait for a whole template, and a template for the same item", () => {
    const docs = { id: "docs-{name}", for_each: LIBS.slice(1), depends_on: ["esm-{name}"] };
    expect(edgesOf([{ id: "end", depends_on: ["docs-{name}", "esm-http"] }, esm, docs])).toMatchObject({
      end: "docs-mail docs-queue esm-http",
      "docs-mail": "esm-mail",
      "docs-queue": "esm-queue",
    });
  });
});

describe("canary", () => {
  it("has the others wait for the first ones, on which nothing is built early", () => {
    expect(tasksOf([{ ...esm, canary: 2 }]).map(({ lands_first, depends_on }) => [lands_first, depends_on])).toEqual([
      [true, []],
      [true, []],
      [undefined, ["esm-http", "esm-mail"]],
    ]);
  });

  it.each([0, 3, 50])("holds nothing back at %i of 3", (canary) => {
    expect(tasksOf([{ ...esm, canary }])).toEqual(tasksOf([esm]));
  });
});

describe("defaults", () => {
  it("fills in what a task leaves out, and its agents role by role", () => {
    const defaults = { risk: "routine", checks: "make", agents: { review: "claude" } };
    const own = { id: "b", risk: "normal", checks: [], agents: { build: "codex" } };
    expect(tasksOf([{ id: "a", risk: null }, own], { defaults })).toMatchObject([
      { risk: "routine", checks: [{ run: "make" }], agents: { review: { use: "claude" } } },
      { risk: "normal", checks: [], agents: { build: { use: "codex" }, review: { use: "claude" } } },
    ]);
  });

  it("makes no task wait for itself", () => {
    const tasks = [{ id: "a" }, { id: "b" }, { id: "c" }];
    expect(edgesOf(tasks, { defaults: { depends_on: ["a", "b"] } })).toEqual({ a: "", b: "", c: "a b" });
  });

  it("takes placeholders for templates, and keeps only what fits any task", () => {
    const defaults = { scope: ["{item}"], prompt: "Convert it.", priority: 1 };
    const { plan } = check([esm], { defaults });
    expect(plan.tasks.map(({ scope }) => scope)).toEqual(LIBS.map((lib) => [lib]));
    expect(plan.defaults).toEqual({ priority: 1 });
    expect(said(check([esm, { id: "end" }], { defaults }))).toEqual([expect.stringMatching(/its own scope/)]);
  });

  it.each([
    [{ id: "a" }, ["defaults", "id"]],
    [{ risk: "high" }, ["defaults", "risk"]],
    [{ depends_on: ["gone"] }, ["defaults", "depends_on"]],
  ])("points at a mistake in %j", (defaults, path) => {
    expect(check([{ id: "a" }], { defaults }).problems).toMatchObject([{ path }]);
  });
});

describe("limits", () => {
  const many = { ...esm, for_each: numbered(10_000) };
  const singles = (fields) => Array.from({ length: 9000 }, (_, n) => ({ id: `single${n}`, ...fields }));

  it("takes the largest plan", () => {
    expect(tasksOf([{ ...esm, for_each: numbered(MAX_TASKS), canary: 3, scope: "{item}" }])).toHaveLength(MAX_TASKS);
  });

  it.each([
    ["tasks", [many, { ...many, id: "b-{name}" }, { id: "c" }], {}, /20001 tasks/],
    ["a long prompt", [{ ...many, prompt: "x".repeat(1_000_000) }], {}, /10 MiB/],
    ["placeholders", [{ ...esm, for_each: ["x".repeat(1000)], prompt: "{item}".repeat(1_000_000) }], {}, /10 MiB/],
    ["canaries", [{ ...many, canary: 5000 }], {}, /lower canary/],
    ["waits for a template", [many, ...singles({ depends_on: "esm-{name}" })], {}, /10 MiB/],
    ["defaults", singles({}), { defaults: { prompt: "x".repeat(5_000_000) } }, /10 MiB/],
  ])("refuses too much of %s without building it", (_, tasks, fields, problem) => {
    const checked = check(tasks, fields);
    expect([checked.isTooLarge, ...said(checked)]).toEqual([true, expect.stringMatching(problem)]);
  });
});

it("takes reverts only for a change", () => {
  const task = { id: "undo", reverts: "a".repeat(40) };
  expect(tasksOf([task])).toMatchObject([task]);
  expect(check([{ ...task, mode: "advise" }]).problems).toMatchObject([{ path: ["tasks", 0, "reverts"] }]);
});
