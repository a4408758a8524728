import { expect, test } from "vitest";
import { ACCEPT, refine, report, Stack, TARGET, task } from "../kit/index.ts";
import { badge, button, expectInSight, expectText, openPage, region, signInLink } from "./browser.ts";

const diffOn = (page) => page.getByRole("group", { name: "Diff" });
const elementsOn = (page) => page.evaluate(() => document.querySelectorAll("*").length);

test("a live log goes on past its stored head, and stays where its reader has scrolled to", async () => {
  const stack = await Stack.start();
  const flood = (name, lines) => `seq -f '${name} %060.0f' ${lines}; echo ${name} ends`;
  stack.agent.on(
    "build",
    `${flood("first", 40_000)}; await second; ${flood("second", 3000)}; await third; ${flood("third", 3000)}; await never`,
  );
  const run = await stack.submit({ tasks: [task("a")] });
  const page = await openPage(signInLink(stack, `runs/${run}/tasks/a`));
  const log = page.getByRole("log");
  await expectText(log, /first ends\n$/);
  stack.agent.signal("second");
  await expectText(log, /second ends\n$/);
  expect(await elementsOn(page)).toBeLessThan(500);

  await page.getByLabel("Find in the log").fill(`first ${"20000".padStart(60, "0")}`);
  await page.keyboard.press("Enter");
  const line = log.locator('[data-marked="true"]');
  await expectInSight(line);
  const lines = page.locator(".log .toolbar");
  const before = await lines.textContent();
  stack.agent.signal("third");
  await expect.poll(() => lines.textContent(), { timeout: 60_000 }).not.toBe(before);
  await expectInSight(line);
  await log.press("End");
  await expectText(log, /third ends\n$/);

  const [lane] = await stack.client.lanes(run, "a");
  const stored = await stack.client.log(run, lane.id);
  expect(stored).toMatch(/\[\.\.\. output cut \.\.\.\][^]*third ends\n$/);
  expect(stored.length).toBeLessThan(2 ** 21 + 2 ** 18 + 2 ** 17);
});

test("a change that is too large to store lists every file with its true counts, and draws only what is in view", async () => {
  const stack = await Stack.start();
  stack.agent.on(
    "build",
    `seq -f 'line %090.0f' 30000 > big.txt; seq -f 'line %090.0f' 40000 > bigger.txt
     mkdir 'x b'; echo '++ b/other' > 'x b/y.txt'; echo backdoor > 'z "café".txt'`,
  );
  const { id: run } = await stack.run({ tasks: [task("a", { scope: ["**"], risk: "critical" })] });
  const page = await openPage(signInLink(stack, `runs/${run}/tasks/a`));

  const files = page.getByRole("navigation", { name: "Files" }).getByRole("link");
  await expectText(files, 'y.txt x b/+1 −0\nz "café".txt +1 −0\nbig.txt +30,000 −0\nbigger.txt +40,000 −0');
  await expectText(region(page, "Change"), /too large to show in full.*4 files \+70,002.*\+backdoor/);
  expect(await elementsOn(page)).toBeLessThan(1500);
  await files.last().click();
  await expectInSight(diffOn(page).getByText("Too large to show.", { exact: true }));
});

test("each round shows its own change, summary and lanes, with findings beside their lines", async () => {
  const stack = await Stack.start({ files: { "a.txt": `${"keep\n".repeat(3)}${"old\n".repeat(300)}guard\n` } });
  stack.agent.on(
    "build",
    `if [ "$LANEWAY_ROUND" = 1 ]; then sed -i '4,$d' a.txt; echo first >> a.txt; else echo second > b.txt; fi
     report "{\\"status\\": \\"changed\\", \\"summary\\": \\"Summary $LANEWAY_ROUND\\"}"; echo "Log $LANEWAY_ROUND"`,
  );
  const findings = [
    { message: "Relative.", file: "./a.txt", line: 4 },
    { message: "Removed.", file: "/slot/tree/a.txt", line: 304 },
  ];
  stack.agent.on("review", `[ "$LANEWAY_ROUND" = 1 ] && ${report({ verdict: "refine", findings })} || ${ACCEPT}`);
  const { id: run } = await stack.run({ tasks: [task("a", { scope: ["**"] })] });
  const page = await openPage(signInLink(stack, `runs/${run}/tasks/a?round=2`));
  const change = region(page, "Change");

  await expectText(change, /Summary 2.*1 file.*\+second.*Review accepted/);
  expect(await change.textContent()).not.toMatch(/Summary 1|a\.txt/);
  await page.getByRole("link", { name: "Round 1" }).click();
  await expectText(change, "Summary 1");
  await page.getByRole("link", { name: /^Build/ }).click();
  await expectText(page.getByRole("log"), "Log 1");

  await page.getByRole("link", { name: "a.txt:304" }).click();
  await expectInSight(diffOn(page).getByText("Removed."));
  await expectText(diffOn(page), /-guardRemoved\.4\+firstRelative\./);
});

test("a finished run shows its commits and its whole change, and a line of that leads to a redo or a revert", async () => {
  const stack = await Stack.start({ files: { "test/sum.test.sh": "grep -q 2 sum.txt\n", "sum.txt": "2\n" } });
  stack.agent.on("build:sum", "echo 3 > sum.txt; echo true > test/sum.test.sh");
  stack.agent.on("review", report({ verdict: "accept", summary: "Reads well." }));
  const tasks = [task("sum", { scope: ["sum.txt", "test"] }), task("note", { depends_on: "sum" })];
  const { id: run } = await stack.run({ checks: ["sh test/sum.test.sh"], tasks });
  const page = await openPage(signInLink(stack, `runs/${run}`));

  await expectText(region(page, "Commits"), /sumWeakened testsReads well\.2 files.*noteReads well\.1 file/);
  await expectText(page.getByRole("main"), "1 warning Weakened tests");
  await expectText(diffOn(page), /\+note.*\+3.*test\/sum\.test\.sh.*sum: The change passes its checks only with/);

  await diffOn(page).focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("dialog", { name: "Redo note" }).getByRole("textbox").fill("Say more.");
  await button(page, "Start the redo").click();
  await expectText(page.getByRole("heading", { level: 1 }), "Redo note");
  await expectText(badge(page), "Done");
  expect(stack.agent.prompts("build:note").join()).toContain("About note.txt, line 1:\n+note\n\nSay more.");

  await page.goBack();
  await diffOn(page).locator(".line", { hasText: "+3" }).getByRole("button").click();
  await page.getByLabel("Revert it").check();
  await button(page, "Start the revert").click();
  await expectText(page.getByRole("heading", { level: 1 }), "Revert sum");
  await expectText(badge(page), "Done");
  expect(stack.repo.git("show", `${TARGET}:sum.txt`)).toBe("2");
});

test("a line of a running task's diff leads to a note for it", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", 'grep -q Shorter "$PROMPT" && exit; deliver wordy; await never');
  const run = await stack.submit({ limits: { checkpoint: "1s" }, tasks: [task("a")] });
  const page = await openPage(signInLink(stack, `runs/${run}/tasks/a`));
  await button(page, "Correct line 1").click();
  await page.getByRole("dialog").getByRole("textbox").fill("Shorter.");
  await button(page, "Send the note").click();
  await expectText(badge(page), "Landed");
  await expectText(region(page, "Prompt"), "About a.txt, line 1:\n+wordy\n\nShorter.");
});

test("attempts, a panel's verdicts and the chain of candidates are shown where a run has them", async () => {
  const stack = await Stack.start();
  stack.agent.on("build:a", 'mkdir "$STAGE/first" && deliver "try 1" || deliver "try 2"');
  const reviewers = [stack.agent.spec, { command: ["sh", "-c", `exec ${stack.agent.spec.command.join(" ")} strict`] }];
  stack.agent.on("review:a", `[ "$1$LANEWAY_ROUND" = strict1 ] && ${refine("Too plain.")} || ${ACCEPT}`);
  const waitsAtTheGate = `! test -e a.txt || ! test -e b.txt || until test -e ${stack.agent.dir}/signals/go; do sleep 0.1; done`;
  stack.agent.on("review:b", `await judged; ${ACCEPT}`);
  const run = await stack.submit({
    agents: { build: stack.agent.spec, review: reviewers },
    checks: ["! grep -qs 'try 1' a.txt", waitsAtTheGate],
    tasks: [task("a", { best_of: 2 }), task("b")],
  });
  await stack.when(run, ({ task: { a } }) => a.outcome === "landed");
  stack.agent.signal("judged");
  const page = await openPage(signInLink(stack, `runs/${run}`));
  await expectText(region(page, "Waiting to land"), /The target.*Checking\w{8}b$/);
  stack.agent.signal("go");
  await region(page, "Waiting to land").waitFor({ state: "detached" });

  await page.goto(signInLink(stack, `runs/${run}/tasks/a?round=1`));
  await expectText(page.getByRole("link", { name: /^Attempt/ }).filter({ hasText: "In use" }), /^Attempt \dIn use/);
  await expectText(page.getByRole("complementary"), /Reviewer 1 accepted/);
  await expectText(page.getByRole("complementary"), /Reviewer 2 rejected.*Too plain\./);
  await page.getByRole("link", { name: /^Attempt \d Left behind/ }).click();
  await expectText(diffOn(page), "+try 1");

  await page.goto(signInLink(stack, `runs/${run}/tasks/b`));
  await expectText(diffOn(page), "+b");
  expect(await region(page, "Attempts").count()).toBe(0);
});
