// The demo's scripted agent. It calls no model: it copies a prepared solution, and slips where the script says so.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const SCRIPT = {
  tokenize: { summary: "Reads numbers, operators and brackets." },
  evaluate: {
    summary: "Evaluates the four operators and negation.",
    // No test covers this, so it takes the reviewer to notice.
    slip: { right: /^.*Cannot divide by zero.*\n/m, wrong: "", finding: "1 / 0 gives Infinity; refuse it instead." },
  },
  format: {
    summary: "Rounds to twelve significant digits.",
    readme: "## Results\n\nResults have twelve significant digits, so `0.1 + 0.2` is `0.3`.\n",
  },
  syntax: {
    summary: "Lists the operators in the README.",
    files: [],
    readme: "## Syntax\n\nNumbers, `+`, `-`, `*`, `/` and brackets:\n\n    node calc.mjs '2 * (3 + 4)'\n",
  },
  parse: {
    summary: "Parses by precedence, from left to right.",
    // This groups 8 - 3 - 2 from the right, which the task's own test catches.
    slip: { right: /right: operand\(\)/, wrong: "right: chain(operators, operand)" },
  },
  command: { summary: "Joins the parts into calc.mjs.", files: ["calc.mjs"] },
};

const { LANEWAY_ROLE: role, LANEWAY_TASK: task, LANEWAY_ROUND: round, LANEWAY_RESULT: resultFile } = process.env;
const { summary, slip, readme, files = [`src/${task}.mjs`, `test/${task}.test.mjs`] } = SCRIPT[task];

async function build() {
  const solution = JSON.parse(readFileSync(process.argv[2], "utf8"));
  // The pause stands in for a model's thinking, and lets the lanes be seen side by side.
  await sleep(round === "1" ? 1500 : 500);
  for (const file of files) {
    console.log(`Writing ${file}`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, slip && round === "1" ? solution[file].replace(slip.right, slip.wrong) : solution[file]);
  }
  if (readme && !readFileSync("README.md", "utf8").includes(readme)) {
    console.log("Adding to README.md");
    appendFileSync("README.md", `\n${readme}`);
  }
  return { status: "changed", summary };
}

function review() {
  const [file] = files;
  if (!slip?.finding || slip.right.test(readFileSync(file, "utf8"))) return { verdict: "accept" };
  return { verdict: "refine", findings: [{ file, message: slip.finding }] };
}

console.log(`Scripted agent: ${role} ${task}, round ${round}`);
writeFileSync(resultFile, JSON.stringify(role === "review" ? review() : await build()));
