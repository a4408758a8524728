import { Client } from "@laneway/client";
import { expect, test } from "vitest";
import { report, scrape, Stack, task } from "../kit/index.ts";

test("the statistics and the metrics agree on which agent has earned its price", async () => {
  const stack = await Stack.start();
  const [cheap, strong] = ["cheap", "strong"].map((name) => ({ command: [...stack.agent.spec.command, name] }));
  stack.agent.on(
    "build",
    `deliver $1; if [ $1 = cheap ]; then ${report({ cost_usd: 0.1 })}; else ${report({ cost_usd: 2 })}; fi`,
  );
  stack.agent.on("review", report({ verdict: "accept", cost_usd: 0.5 }));
  const flaky = `! mkdir ${stack.dir}/once`;
  const tasks = [task("a", { checks: [flaky] }), task("b"), task("hard", { checks: ["grep strong hard.txt"] })];
  await stack.run({ agents: { build: [cheap, strong] }, tasks });

  const { agents, repos } = await stack.client.stats();
  expect(agents).toMatchObject([
    { agent: cheap.command.join(" "), landed: 2, first_rounds: 3, first_rounds_accepted: 2, cost_per_landed_usd: 0.15 },
    { landed: 1, first_round_acceptance: 1, cost_per_landed_usd: 2, other_cost_usd: 1.5 },
  ]);
  expect(repos).toMatchObject([{ repo: stack.repo.url, landed: 3, agents, flaky_checks: [{ run: flaky, times: 1 }] }]);
  expect(repos[0].cost_per_landed_usd).toBeCloseTo(3.8 / 3);

  const metrics = await scrape(stack.service("scheduler"));
  expect(metrics.by("laneway_builder_first_rounds_total", "result")).toEqual({ accepted: 3, refused: 1 });
  expect(metrics.by("laneway_builder_landed_tasks_total", "agent")).toEqual({ custom: 3 });
  expect(metrics.by("laneway_builder_cost_usd_total", "agent").custom).toBeCloseTo(2.3);

  const { token } = await stack.client.createToken({ name: "outsider", role: "viewer", repos: ["/srv/elsewhere"] });
  const nothing = { agents: [], repos: [] };
  expect(await new Client({ url: stack.gatewayUrl, token }).stats()).toMatchObject(nothing);
  expect(await stack.client.stats({ before: "2020-01-01" })).toMatchObject(nothing);
  expect(await stack.client.stats({ repo: "/srv/elsewhere" })).toMatchObject(nothing);
});
