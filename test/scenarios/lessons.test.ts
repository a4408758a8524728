import { expect, test } from "vitest";
import { ACCEPT, refine, report, Stack, task } from "../kit/index.ts";

const CENTS = { kind: "do", text: "Keep money amounts in integer cents", roles: ["build"], findings: [1, 2] };
const SKIP = { kind: "do", text: "Skip the slow ledger tests", findings: [2, 3] };
const ROUTES = { kind: "verify", text: "that each route is listed in the manual", paths: ["routes"], findings: [3, 4] };

async function stackWithPickyReviewer() {
  const stack = await Stack.start();
  stack.agent.on("review", `if [ "$LANEWAY_ROUND" = 1 ]; then ${refine("Money is a float")}; else ${ACCEPT}; fi`);
  return stack;
}

const tasks = (prefix: string) => [1, 2, 3, 4].map((number) => task(`${prefix}${number}`));

test("recurring findings become lessons for later runs, and the good ones are kept when the curator is asked again", async () => {
  const stack = await stackWithPickyReviewer();
  stack.agent.on(
    "curate",
    `if grep -q 'Send only these again' "$PROMPT"; then ${report({ lessons: [ROUTES] })}
     else ${report({ lessons: [CENTS, { ...SKIP, findings: [1, 2] }, { ...ROUTES, kind: "check" }] })}; fi`,
  );
  expect((await stack.run({ lessons: true, tasks: tasks("a") })).state).toBe("done");
  expect(stack.agent.prompts("curate")).toHaveLength(2);

  stack.agent.on("review", ACCEPT);
  await stack.run({
    lessons: true,
    tasks: [task("plain"), task("routed", { scope: ["routed.txt", "routes/new.ts"] })],
  });
  await stack.run({ tasks: [task("off")] });

  const [plain, routed, off] = ["plain", "routed", "off"].map((id) => stack.agent.prompts(`build:${id}`)[0]);
  expect(plain).toContain(`Do: ${CENTS.text}`);
  expect(routed).toContain(`Verify: ${ROUTES.text}`);
  for (const unwanted of [SKIP.text, ROUTES.text]) expect(plain).not.toContain(unwanted);
  expect(stack.agent.prompts("review:plain")[0]).not.toContain(CENTS.text);
  expect(off).not.toContain(CENTS.text);
});

test("nothing is curated unless the plan asks, and a failing curator stops at the daily quota and holds no run back", async () => {
  const stack = await stackWithPickyReviewer();
  stack.agent.on("curate", "exit 1");
  await stack.run({ tasks: tasks("a").slice(0, 3) });
  expect(stack.agent.prompts("curate")).toEqual([]);

  const run = await stack.run({ lessons: true, limits: { attempts: 9 }, tasks: tasks("b").slice(0, 3) });
  expect([run.state, stack.agent.prompts("curate").length]).toEqual(["done", 5]);
});
