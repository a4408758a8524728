import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { until } from "../kit/fixtures.ts";
import { blocksOf } from "./manual.ts";
import { PATIENCE_MS, Project } from "./project.ts";

const EXAMPLES = new URL("../../examples", import.meta.url);
/** The tutorial's one command that is meant to end with status 1. */
const STOPS_AT_THE_QUESTION = "laneway run laneway.yaml\n";

test("the tutorial's commands print what it shows", { timeout: PATIENCE_MS }, async () => {
  const project = await Project.create({ "README.md": "The folder that holds the reader's clones." });
  await project.installCommand();
  fs.cpSync(EXAMPLES, join(project.home, "laneway/examples"), { recursive: true });
  // Each block gets a new shell, which takes over the last one's folder and PATH.
  await project.shell(`echo 'cd ~' > ~/place`);
  const type = (commands: string) =>
    project.shell(`exec 2>&1; . ~/place\n${commands}\necho "cd '$PWD'; PATH='$PATH'" > ~/place`);

  let run = "RUN";
  let printed = "";
  const unseen: object[] = [];
  try {
    for (const { language, code } of blocksOf("tutorial.md")) {
      if (language === "sh") {
        const commands = code === STOPS_AT_THE_QUESTION ? `${code.trim()} && exit 9 || [ $? = 1 ]` : code;
        printed = await type(commands.replaceAll("RUN", run));
        if (run === "RUN") run = /^Run (\w+)\./m.exec(printed)?.[1] ?? run;
      } else if (language === "yaml") {
        const file = join(project.home, "minimist/laneway.yaml");
        fs.writeFileSync(file, stringify({ ...parse(fs.readFileSync(file, "utf8")), ...parse(code) }));
      } else {
        const lines = code.trim().replaceAll("RUN", run).split("\n");
        for (const line of lines.filter((shown) => !printed.includes(shown))) unseen.push({ line, printed });
      }
    }
  } finally {
    await type("laneway down");
    await until(async () => (await project.processes()).length === 0);
  }

  expect(unseen).toEqual([]);
  expect(await type("git branch --format='%(refname:short)'; git rev-list --count main")).toBe("main\n5");
  expect(await type("cat README.md")).toContain("Error: Missing option: port");
});
