import { describe, expect, it } from "vitest";
import { checkPlan, checkTasks } from "./check-plan.ts";
import { planDigest } from "./plan-digest.ts";
import { MAX_TASKS } from "./task-schema.ts";

const check = (fields) => checkPlan({ agents: { build: { command: ["agent"] } }, tasks: [{ id: "a" }], ...fields });
const taskWith = (fields) => check({ tasks: [{ id: "a", ...fields }] });
const said = ({ problems }) => problems.map(({ message, fix }) => `${message}. ${fix}`);

describe("checkPlan", () => {
  it("reports schema and graph mistakes together", () => {
    const tasks = [
      { id: "hen", depends_on: ["egg"], risk: "high" },
      { id: "egg", depends_on: ["hen", "stoer"], dependson: [] },
      { id: "store" },
      { id: "store", checks: [{ run: "make", retries: 11 }] },
    ];
    expect(said(check({ paralel: 2, tasks })).toSorted()).toEqual([
      'task "egg" depends on "stoer", which is not a task. Did you mean store?',
      'tasks[0].risk cannot be "high". It must be routine or normal or critical.',
      'tasks[1] has an unknown key "dependson". Did you mean depends_on?',
      "tasks[3].checks[0].retries cannot be 11. It must be at most 10.",
      "the dependencies form a cycle: hen -> egg -> hen. Remove one of these dependencies.",
      'the id "store" is already used by tasks[2]. Give each task an id of its own.',
      'the plan has an unknown key "paralel". Did you mean parallel?',
    ]);
  });

  it("reports each separate cycle", () => {
    const tasks = ["a", "b"].map((id) => ({ id, depends_on: [id] }));
    expect(check({ tasks }).problems.map(({ path }) => path[1])).toEqual([0, 1]);
  });

  it("finds a cycle through the largest plan, and shortens its path", () => {
    const tasks = Array.from({ length: MAX_TASKS }, (_, n) => ({ id: `t${n}`, depends_on: `t${(n + 1) % MAX_TASKS}` }));
    expect(said(check({ tasks }))).toEqual([expect.stringMatching(/t0 -> t1 .{0,99}….{0,99} t19999 -> t0\./)]);
  });

  it.each([[null], [undefined], ["text"], [[]], [7]])("refuses %j as a plan", (raw) => {
    expect(checkPlan(raw).problems).toMatchObject([{ path: [], fix: "It must be a mapping of keys to values." }]);
  });

  it("gives loose and clean spellings of a plan one digest", () => {
    const loose = check({
      title: "",
      parallel: "2",
      env: { CI: 1, DEBUG: false },
      checks: "make",
      commit: { signoff: "yes" },
      limits: null,
      tasks: { id: 7, title: "Two\n  lines\n", scope: "./src/", depends_on: null },
    });
    const clean = check({
      parallel: 2,
      env: { DEBUG: "false", CI: "1" },
      checks: [{ run: "make" }],
      commit: { signoff: true },
      tasks: [{ id: "7", title: "Two lines", scope: ["src"] }],
    });
    expect(loose.plan).toEqual(clean.plan);
    expect(planDigest(loose.plan)).toBe(planDigest(clean.plan));
    expect(planDigest(check({}).plan)).not.toBe(planDigest(clean.plan));
  });

  it.each([
    [[], ["**"]],
    [["."], ["**"]],
    [["a//b/../c"], ["a/c"]],
    [["src\\store\\*.ts"], ["src/store/*.ts"]],
    [["packages/*/"], ["packages/*/**"]],
    [[".github", ".github/"], [".github"]],
  ])("reads the scope %j as %j", (scope, expected) => {
    expect(taskWith({ scope }).plan.tasks[0].scope).toEqual(expected);
  });

  it.each([
    ["../outside", "inside the repository"],
    ["a/../../b", "inside the repository"],
    ["**/../a", "inside the repository"],
    ["{a,..}/b", "inside the repository"],
    ["/etc", "relative"],
    ["C:\\code", "relative"],
    ["sub/.GIT/hooks", "out of .git"],
    ["{a,}", "empty choice"],
    ["!src", "no negation"],
    ["app/\\[id\\]", "no escapes"],
    ["a\nb", "one line"],
    ["{a,b}".repeat(100), "at most 64 choices"],
    ["a".repeat(1025), "at most 1024"],
  ])("refuses the scope entry %j", (entry, rule) => {
    expect(taskWith({ scope: [entry] }).problems).toMatchObject([
      { path: ["tasks", 0, "scope", 0], fix: expect.stringContaining(rule) },
    ]);
  });

  it.each([
    [{ target: "--force" }, ["target"]],
    [{ target: "refs/heads/main" }, ["target"]],
    [{ base: "a..b" }, ["base"]],
    [{ base: "a.lock/b" }, ["base"]],
    [{ keep: ["."] }, ["keep", 0]],
    [{ copy: ["../.env"] }, ["copy", 0]],
    [{ setup: { run: "make", inputs: [".git"] } }, ["setup", "inputs", 0]],
    [{ setup: { run: "make", secrets: ["LANEWAY_TOKEN"] } }, ["setup", "secrets", 0]],
    [{ env: { LANEWAY_ROLE: "x" } }, ["env", "LANEWAY_ROLE"]],
    [{ env: { "A=B": "x" } }, ["env", "A=B"]],
    [{ commit: { author: "nobody" } }, ["commit", "author"]],
    [{ commit: { subject: "{name}" } }, ["commit", "subject"]],
    [{ context: "a\0b" }, ["context"]],
    [{ context: "\ud800" }, ["context"]],
    [{ checks: [" "] }, ["checks", 0]],
    [{ agents: { build: { command: [""] } } }, ["agents", "build", "command"]],
    [{ constructor: 1 }, ["constructor"]],
  ])("refuses %j", (fields, path) => {
    expect(check(fields).problems).toMatchObject([{ path }]);
  });

  it("never repeats a value that may be a credential", () => {
    const { problems } = check({ repo: "https://me:hunter2@example.com/a", env: { KEY: "hunter2\0" } });
    expect(problems).toHaveLength(2);
    expect(JSON.stringify(problems)).not.toContain("hunter2");
  });
});

describe("checkTasks", () => {
  it("lets new tasks depend on existing ones", () => {
    const { tasks } = checkTasks([{ id: "new", depends_on: "old" }], new Set(["old"]));
    expect(tasks).toMatchObject([{ id: "new", prompt: "new", scope: ["**"], depends_on: ["old"] }]);
  });

  it("refuses an id that the run already has", () => {
    expect(checkTasks([{ id: "old" }], new Set(["old"])).problems).toMatchObject([{ path: ["tasks", 0, "id"] }]);
  });

  it.each([[[]], [undefined]])("refuses %j", (raw) => {
    expect(checkTasks(raw).problems).toMatchObject([{ path: ["tasks"] }]);
  });
});
