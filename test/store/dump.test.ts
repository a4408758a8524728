import { writeFileSync } from "node:fs";
import { test } from "vitest";
import { query, report, Stack, task } from "../kit/index.ts";
test("dump", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", `echo 'Writing the file'; deliver; ${report({ summary: "Wrote the file", cost_usd: 0.25 })}`);
  stack.agent.on("build:totals", `deliver; ${report({ status: "blocked", question: "Which currency?" })}`);
  await stack.run({ checks: ["true"], tasks: [task("store")] });
  await stack.run({ target: "laneway/totals", tasks: [task("totals"), task("export", { depends_on: ["totals"] })] });
  const out: Record<string, unknown> = {};
  const order = { runs: "number", submissions: "run_id", tasks: "run_id, position", lanes: "run_id, number", events: "run_id, id", lane_output: "lane_id, stream, serial", check_passes: "key" };
  for (const [t, by] of Object.entries(order))
    out[t] = (await query(stack.databaseUrl, `SELECT to_json(t) AS r FROM ${t} t ORDER BY ${by}`)).map(({ r }) => {
      if (t === "runs") { delete r.number; delete r.output_pruned_at; }
      return r;
    });
  writeFileSync("test/store/samples/0001.json", JSON.stringify(out).replaceAll(stack.dir, "/srv").replaceAll(/(lane-worker|reviewer)@[^:"]+:\d+/g, "$1@host:1"));
});
