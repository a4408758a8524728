import { MAX_PLAN_BYTES, MAX_TASKS } from "@laneway/domain";
import { describe, expect, it } from "vitest";
import { InvalidPlan, readPlan } from "./index.ts";

const AGENTS = "agents: {build: {command: [agent]}}\n";
const JSON_AGENTS = '"agents": {"build": {"command": ["agent"]}}';
const read = (content) => readPlan(Buffer.from(content), { name: "plan.yaml" });

function refusalOf(content) {
  try {
    read(content);
  } catch (error) {
    if (error instanceof InvalidPlan) return error;
    throw error;
  }
  throw new Error("the plan was accepted");
}

describe("a file as people save it", () => {
  const text = `${AGENTS}tasks:\n  - id: a\n    prompt: |\n      Café\n      menu\n`;
  const utf16 = (content) => Buffer.from(content, "utf16le");

  it.each([
    ["a BOM", `\ufeff${text}`],
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["UTF-16LE", utf16(`\ufeff${text}`)],
    ["UTF-16BE", utf16(`\ufeff${text}`).swap16()],
    ["UTF-16LE without a BOM", utf16(text)],
    ["UTF-16BE without a BOM", utf16(text).swap16()],
    ["document markers", `---\n${text}---\n`],
    ["empty keys and items", `${text}    scope:\n  -\nchecks:\n`],
  ])("reads the same with %s", (_, content) => {
    expect(read(content).plan).toEqual(read(text).plan);
  });

  it("is refused, by line, in another encoding", () => {
    expect(refusalOf(Buffer.from(text, "latin1")).message).toMatch(/^plan.yaml:5: .* Save the file as UTF-8/);
  });

  it.each([
    ["YAML", `${AGENTS}parallel: 2.0\ntasks: [{id: 1.1}, {id: 1.10}, {id: 1e3, depends_on: 1.10}]`],
    [
      "JSON",
      `{\n\t${JSON_AGENTS},\n\t"parallel": 2.0, "tasks": [{"id": 1.1}, {"id": 1.10}, {"id": 1e3, "depends_on": 1.10}]}`,
    ],
  ])("keeps the spelling of unquoted ids in %s, also through the document", (_, content) => {
    const { plan, document } = read(content);
    expect(plan).toMatchObject({
      parallel: 2,
      tasks: [{ id: "1.1" }, { id: "1.10" }, { id: "1e3", depends_on: ["1.10"] }],
    });
    expect(read(JSON.stringify(document)).plan).toEqual(plan);
  });

  it("may merge one anchor into a thousand tasks", () => {
    const rest = Array.from({ length: 1000 }, (_, n) => `  - {id: t${n}, <<: *first}\n`).join("");
    const { plan } = read(`${AGENTS}tasks:\n  - &first {id: a, risk: routine}\n${rest}`);
    expect(plan.tasks.at(-1)).toMatchObject({ id: "t999", risk: "routine" });
  });
});

describe("a mistake", () => {
  it("is listed with every other, by line, with its fix", () => {
    const refusal = refusalOf(
      `${AGENTS}tasks:\n  -\n  - id: store\n    scope: ../x\n  - id: b\n    depends_on:\n      - stoer\npol: a\n`,
    );
    expect(refusal).toMatchObject({
      kind: "invalid",
      code: "plan.invalid",
      problems: [{ line: 5, column: 5 }, {}, {}],
    });
    expect(refusal.message.split("\n")).toEqual([
      'plan.yaml:5: tasks[0].scope[0] cannot be "../x". It must stay inside the repository.',
      'plan.yaml:8: task "b" depends on "stoer", which is not a task. Did you mean store?',
      'plan.yaml:9: the plan has an unknown key "pol". Did you mean pool?',
    ]);
  });

  it.each([
    ["a bad value in JSON", `{${JSON_AGENTS},\n"tasks": [\n{"id": "a b"}]}`, /^plan.yaml:3: tasks\[0\].id/],
    ["a repeated key in JSON", `{${JSON_AGENTS}, "tasks": [{"id": "a",\n"id": "b"}]}`, /^plan.yaml:2: .*given twice/],
    ["a missing comma in JSON", `{${JSON_AGENTS}\n"tasks": []}`, /^plan.yaml:2: Missing ,/],
    ["a tab", `${AGENTS}tasks:\n\t- id: a`, /^plan.yaml:3: .*Indent with spaces/],
    ["a glob read as an alias", `${AGENTS}tasks:\n  - id: a\n    scope: *.md`, /^plan.yaml:4: .*in quotes/],
    [
      "a shell negation read as a tag",
      `${AGENTS}checks: ! grep -r TODO\ntasks: [{id: a}]`,
      /^plan.yaml:2: .*in quotes/,
    ],
    ["an alias inside its own anchor", `${AGENTS}tasks: &all [*all]`, /^plan.yaml:2: .*no anchor before it/m],
    ["a second document", `${AGENTS}---\ntasks: []`, /^plan.yaml:2: a second document/],
    ["a __proto__ key", `{${JSON_AGENTS}, "tasks": [{"id": "a"}], "__proto__": {}}`, /unknown key "__proto__"/],
    ["a code fence", `\`\`\`yaml\n${AGENTS}\`\`\``, /^plan.yaml:1: .*code fence/],
    ["a no-break space", `title:\u00a0Shop\n${AGENTS}`, /^plan.yaml:1: .*no-break space/],
    ["a no-break space in a lone key", `${AGENTS}tasks:\n  - id:\u00a0a`, /^plan.yaml:3: .*no-break space/],
    ["a no-break space in braces", `${AGENTS}tasks: [{id:\u00a0a}]`, /^plan.yaml:2: .*no-break space/m],
    [
      "a no-break space that would make a command of a key",
      `${AGENTS}tasks: [{id: a}]\nchecks:\n  - run:\u00a0npm test`,
      /^plan.yaml:4: .*no-break space/,
    ],
    ["a // comment", `// Shop\n{${JSON_AGENTS}}\n`, /^plan.yaml:1: .*Start a comment with #/],
    ["an empty file", "", /^plan.yaml:1: the plan cannot be empty/],
  ])("is explained for %s", (_, content, expected) => {
    expect(refusalOf(content).message).toMatch(expected);
  });

  it("is not seen in a no-break space that is part of a text", () => {
    const { plan } = read(
      `${AGENTS}tasks:\n  - id: a\n    title: fix:\u00a0cart\n    prompt: |\n      note:\u00a0this`,
    );
    expect(plan.tasks).toMatchObject([{ title: "fix:\u00a0cart", prompt: expect.stringContaining("note:\u00a0this") }]);
    const onItsOwnLine = read(`${AGENTS}tasks:\n  - id: a\n    prompt:\n      note:\u00a0this`);
    expect(onItsOwnLine.plan.tasks).toMatchObject([{ prompt: "note:\u00a0this" }]);
  });

  it("is only counted after the first 200", () => {
    const { message, problems } = refusalOf(`${AGENTS}tasks:\n${"  - id: a\n".repeat(251)}`);
    expect([problems.length, message.split("\n").at(-1)]).toEqual([200, "plan.yaml: and 50 more."]);
  });
});

describe("the bounds", () => {
  const tasks = (count) =>
    `{${JSON_AGENTS}, "tasks": ${JSON.stringify(Array.from({ length: count }, (_, id) => ({ id })))}}`;
  const laughs = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join("\n");

  it("admit the largest plan", () => {
    expect(read(tasks(MAX_TASKS)).plan.tasks).toHaveLength(MAX_TASKS);
  });

  it.each([
    ["bytes", Buffer.alloc(MAX_PLAN_BYTES + 1, " ")],
    ["tasks", tasks(MAX_TASKS + 1)],
    ["values", `{"keep": [${"1,".repeat(2_000_000)}1]}`],
    ["YAML tokens", `keep: [${"1,".repeat(2_000_000)}1]`],
    ["aliases of aliases", `k0: &a0 [x]\n${laughs}`],
    ["aliases of long text", `goal: &a ${"x".repeat(100_000)}\nchecks: [${"*a, ".repeat(200)}]`],
  ])("refuse too many %s", (_, content) => {
    expect(refusalOf(content).kind).toBe("too_large");
  });

  it.each([
    ["brackets", `${"[".repeat(100_000)}${"]".repeat(100_000)}`],
    ["dashes", "- ".repeat(100_000)],
  ])("refuse deeply nested %s", (_, content) => {
    expect(refusalOf(content).message).toContain("nested more than 32 levels");
  });
});
