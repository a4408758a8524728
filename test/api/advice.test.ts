import { sha256 } from "@laneway/domain";
import { expect, test } from "vitest";
import { Stack, task, until } from "../kit/index.ts";
import { Caller } from "./caller.ts";

const A_LONG_TIME = 100_000;

test("answers questions about one commit side by side, makes no branch, and cuts a long answer", async () => {
  const stack = await Stack.start({ files: { "README.md": "as it was\n" } });
  const { client, repo, agent } = stack;
  const base = repo.git("rev-parse", "main");
  // Each waits for the other, so they can only end if they run together.
  agent.on("advise:q1", "signal one; await two; cat README.md");
  agent.on("advise:long", "signal two; await one; head -c 25000 /dev/zero | tr '\\0' x");
  const questions = ["What does it say?", { id: "long", prompt: "Say a lot." }];

  const { id } = await client.ask({ repo: repo.url, base, agent: agent.spec, questions });
  expect(await client.collect(id, { waitMs: A_LONG_TIME, cancelRest: true })).toMatchObject({
    settled: true,
    state: "done",
    base_commit: base,
    answers: [
      { id: "q1", title: "What does it say?", answer: { text: expect.stringContaining("as it was"), cut: false } },
      { id: "long", answer: { length: 25_000, digest: sha256("x".repeat(25_000)), cut: true } },
    ],
  });
  expect(repo.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
});

test("collects what is finished within a time limit, and cancels the rest only when told to", async () => {
  const stack = await Stack.start();
  const { client, repo, agent } = stack;
  agent.on("advise:q1", "echo Quick.");
  agent.on("advise:q2", "await never");
  const request = { repo: repo.url, agent: agent.spec, questions: ["Quick?", "Slow?"] };
  const { id } = await client.ask(request);
  await until(async () => (await client.collect(id)).answers[0].answer);

  const partial = { answers: [{ state: "done" }, { answer: null }] };
  expect(await client.collect(id, { waitMs: 200 })).toMatchObject({ ...partial, settled: false, state: "active" });
  // The same questions again wait for nothing that the first run holds.
  const { id: twin } = await client.ask(request);
  await until(async () => (await client.collect(twin)).answers[0].answer);

  expect(await client.collect(id, { cancelRest: true })).toMatchObject({ ...partial, settled: true });
  expect(await stack.rest(id)).toMatchObject({ state: "cancelled", task: { q1: { outcome: "answered" } } });
});

test("refuses muddled questions, and never cancels changes along with advice", async () => {
  const stack = await Stack.start({ services: [] });
  const admin = Caller.at(stack);
  const ask = (fields) => admin.outcome("ask", { body: { repo: stack.repo.url, agent: stack.agent.spec, ...fields } });

  for (const questions of [[], [" "], ["Why?", { id: "q1", prompt: "Again?" }], Array(101).fill("Why?")]) {
    expect(await ask({ questions })).toBe("422 request.invalid");
  }
  expect(await ask({ questions: ["😀".repeat(100)] })).toBe("201");

  const run = await stack.submit({ tasks: [{ id: "look", mode: "advise" }, task("act")] });
  expect(await admin.outcome("getAnswers", { run, query: { wait: "2m" } })).toBe("422 request.invalid");
  expect(await admin.outcome("collectAnswers", { run, body: { cancel_rest: true } })).toBe("409 run.not_advice");
  expect((await stack.client.run(run)).state).toBe("queued");
});
