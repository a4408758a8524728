import { describe, expect, test } from "vitest";
import { importPlan } from "../import-plan.ts";
import { read } from "../testing/read.ts";

const KIRO = `# Implementation Plan

- [x] 1. Name the project
- [ ] 2. Keep seeds
  - _Requirements: 1.1_
- [-] 2.1 Make the table
  - Put it in \`db/seeds.sql\`
  - _Requirements: 1.2_

- [ ]* 2.2 Test the table
- [ ] 3. Lend seeds
  - Write src/lend.ts
  - [ ]* 3.1 Test lending
    - **Validates: Requirements 2.1**
- [ ] 4. Checkpoint
`;
const OPENSPEC = `## 1. Storage
- [x] 1.1 Make the table
- [ ] 1.2 Index it by
      variety
  - [ ] also by year

## 2. Pages
- [ ] 2.1 List seeds
- [ ] 2.10 Search them
- [ ] Tell the growers
`;
const PLAIN = `---
owner: Ana
---
Spring
======

## Beds
- North side
  - [ ] **Dig** the [north bed](docs/beds.md)
    - [x] Find the spade
    - [ ] Mark the edges

      \`\`\`make
      all:
      \tdig
      \`\`\`
* [X] Order compost
    * [ ] Pay for it
10. [ ] 3 rows of beans,
and a trellis
  - use hazel
- [ ] ~~Build a pond~~ (too dear)
- [1](notes.md) is a link

<!-- - [ ] Not yet -->
> - [ ] Someone's idea

    - [ ] An example
`;

describe("Kiro", () => {
  test("subtasks are the work, in turn, whether they are nested or not", () => {
    const { format, order, task } = read(KIRO);
    expect(format).toBe("Kiro");
    expect(order).toEqual({ "2.1": "", "2.2": "2.1", 3: "2.2", "3.1": "3", 4: "3.1" });
    expect(task["2.1"]).toMatchObject({ title: "Make the table", scope: ["db/seeds.sql"] });
    expect(task["2.1"]?.prompt).toMatch(/db\/seeds.sql[^]*Requirements: 1.2[^]*Keep seeds/);
  });

  test("a parent with instructions of its own is a task, which leaves its subtasks alone", () => {
    const { task } = read(KIRO);
    expect(task[3]?.prompt).toMatch(/Write src\/lend.ts[^]*leave them:\n- Test lending/);
    expect(task["3.1"]?.prompt).toContain("Lend seeds");
  });

  test("optional and started tasks are kept, and named", () => {
    const { said, task } = read(KIRO);
    expect(task["2.2"]?.title).toBe("Test the table");
    expect(said).toMatch(/optional, and kept: 2\.2, 3\.1\.\n.*taken as open: 2\.1\./);
  });

  test("a dependency graph gives the order, and what it leaves out goes between its waves", () => {
    const waves = [["2.1"], ["2.2", "3.1"]].map((tasks, id) => ({ id, tasks }));
    const text = `${KIRO}\n## Task Dependency Graph\n\n\`\`\`json\n${JSON.stringify({ waves }, null, 2)}\n\`\`\`\n`;
    expect(read(text).order).toEqual({ "2.1": "", 3: "2.1", "2.2": "3", "3.1": "3", 4: "2.2 3.1" });
  });

  test("(P) tasks overlap, unless one depends on another", () => {
    const text =
      "- [ ] 1. Beds\n- [ ] 1.1 (P) Dig\n- [ ] 1.2 (P) Weed\n- [ ] 1.3* (P) Sow\n  - _Depends: 1.1_\n- [ ] 2. Rest";
    const { order, task } = read(text);
    expect(order).toEqual({ "1.1": "", "1.2": "", "1.3": "1.1", 2: "1.1 1.2 1.3" });
    expect(task["1.3"]?.title).toBe("Sow");
  });
});

describe("OpenSpec", () => {
  test("every open box is a task, or a detail of one", () => {
    const { format, order, task } = read(OPENSPEC);
    expect(format).toBe("OpenSpec");
    expect(order).toEqual({ "1.2": "", "2.1": "1.2", "2.10": "2.1", "tell-the-growers": "2.10" });
    expect(task["1.2"]?.title).toBe("Index it by variety");
    expect(task["1.2"]?.prompt).toMatch(/also by year[^]*1\. Storage/);
  });

  test("the change's folder names the plan, and a repeated number loses no task", () => {
    const { document, order, said } = read("- [ ] 1.1 Dig\n- [ ] 1.1 Sow", {}, "openspec/changes/add-beds/tasks.md");
    expect([document.title, order]).toEqual(["add-beds", { "1.1": "", "1.1-2": "1.1" }]);
    expect(said).toContain("used twice: 1.1-2");
  });
});

describe("a plain checklist", () => {
  const [dig, beans] = ["dig-the-north-bed", "3-rows-of-beans-and-a-trellis"];

  test("each open box is a task, in order, with what is nested under it", () => {
    const { document, order, task } = read(PLAIN);
    expect(document.title).toBe("Spring");
    expect(order).toEqual({ [dig]: "", "pay-for-it": dig, [beans]: "pay-for-it" });
    expect(task[dig]).toMatchObject({ title: "Dig the north bed", scope: ["docs/beds.md"] });
    expect(task[dig]?.prompt).toMatch(/- \[ \] Mark the edges\n\n {2}```make\n.*\n {2}\tdig[^]*Beds\nNorth side$/);
    expect(task[beans]?.prompt).toContain("use hazel");
  });

  test("what is left out is said", () => {
    expect(read(PLAIN).said).toMatch(
      /not tasks, on lines: 26, 28\.\n.*finished \(1\).*\n.*cancelled \(1\): build-a-pond/,
    );
  });

  test("a box in a heading or a table is not dropped in silence", () => {
    expect(read("- [ ] Dig\n\n### [ ] Sow\n\n| [ ] | Weed |\n").said).toContain("not tasks, on lines: 3, 5.");
  });

  test("--include-done takes a finished box that has an open one under it", () => {
    expect(read(PLAIN, { includeDone: true }).order).toMatchObject({ "pay-for-it": "order-compost" });
  });

  test("ids are made for any script, and for the same words twice", () => {
    const { order } = read("- [ ] 播种\n- [ ] Écosser\n- [ ] Écosser\n- [ ] 2.0 release");
    expect(Object.keys(order)).toEqual(["task-1", "ecosser", "ecosser-2", "2-0-release"]);
  });

  test.each([
    "Tasks:\n  - [ ] Sow",
    "goal: beans\n- [ ] Sow",
    "<details>\n- [ ] Sow\n</details>",
    "[ ] Sow",
    "-[] Sow",
  ])("%j is one", (text) => {
    expect(read(text, {}, "TODO.md").order).toEqual({ sow: "" });
  });

  test.each([
    ["plan.yaml", "Tasks:\n  - id: a\n    prompt: |\n      - [ ] Sow\n"],
    ["plan.yaml", "agents: [\ngoal: |\n  - [ ] Sow\n"],
    ["plan.md", "goal: |\n  - [ ] Sow\n"],
  ])("%s with boxes in a prompt is left to Laneway's own reader", (name, text) => {
    expect(importPlan(Buffer.from(text), name)).toBeNull();
  });
});

test.each(Object.entries({ KIRO, OPENSPEC, PLAIN }))("%s reads the same as Windows saves it", (_, text) => {
  const saved = Buffer.from(`\ufeff${text.replaceAll("\n", " \r\n")}`, "utf16le");
  expect(importPlan(saved, "file")?.document).toEqual(read(text).document);
});
