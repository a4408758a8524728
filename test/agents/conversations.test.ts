import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { removeTree } from "@laneway/workspace";
import { describe, expect, test } from "vitest";
import { codesOf, NO_BUDGET, query, scratchFolder, task, until } from "../kit/index.ts";
import { TOKENS, type Request } from "./mock-model/mock-model.ts";
import { AGENTS_UNDER_TEST, CHANGED, isResumed, moves, startRig, storedConversation } from "./rig.ts";

type Rig = Awaited<ReturnType<typeof startRig>>;

/** No review agent is asked, so every request is a builder's. */
const tasks = [task("a", { risk: "routine" })];
const FIRST_HALF = "echo half > a.txt; echo $((6 * 7))-was-printed";
const PRINTED = "42-was-printed";
const NOTE = "Spell it in capitals.";

function tokensOf(requests: number) {
  return { input: TOKENS.input * requests, output: TOKENS.output * requests, cached: TOKENS.cached * requests };
}

/** A run whose builder has done half of its work, and waits for the model. */
async function halfDone({ stack, model, submit, agent }: Rig) {
  // opencode is read through its server, which a stop ends too. So a step that has only just ended may be missing.
  const needsCheckpoint = agent.use === "opencode";
  model.script = moves({ shell: FIRST_HALF }, "silence");
  const run = await submit({ tasks, limits: { ...NO_BUDGET, ...(needsCheckpoint && { checkpoint: "300ms" }) } });
  await until(() => model.requests.length === 2);
  if (needsCheckpoint) {
    await until(async () => (await storedConversation(stack)).includes(PRINTED));
    await stack.when(run, ({ tokens }) => tokens);
  }
  return run;
}

describe.each(AGENTS_UNDER_TEST)("%s", (name) => {
  test("goes on with its conversation on another worker, after its own was killed and its disk lost", async () => {
    const { stack, model, submit, startMortalWorker } = await startRig(name, {
      mortal: true,
      env: { LANEWAY_LEASE: "4s" },
    });
    const doomed = await startMortalWorker("doomed");
    model.script = moves({ shell: FIRST_HALF }, "silence");
    const run = await submit({ tasks, limits: { attempts: 1, checkpoint: "300ms" } });
    await until(async () => model.requests.length === 2 && (await storedConversation(stack)).includes(PRINTED));
    await stack.when(run, ({ tokens, task: { a } }) => tokens && a!.work && stack.repo.read("a.txt", a!.work));

    await doomed.kill();
    await removeTree(join(stack.dir, "doomed"));
    model.script = moves({ shell: "echo rest >> a.txt" }, CHANGED);
    await startMortalWorker("successor");
    const outcome = await stack.rest(run);

    expect(await codesOf(stack, run, "build")).toEqual(["lease.expired", "built"]);
    expect(stack.repo.read("a.txt")).toBe("half\nrest");
    expect(model.requests.map(isResumed)).toEqual([false, false, true, true]);
    expect(model.requests[2]!.text).toContain(PRINTED);
    // One request of the four was never answered.
    expect(outcome.tokens).toEqual(tokensOf(3 + model.sideAnswers));
  });

  test.each(["CLI", "provider"])("starts anew in the same lane when its %s refuses the conversation", async (who) => {
    const rig = await startRig(name);
    const { stack, model, logs } = rig;
    const run = await halfDone(rig);
    await stack.client.pause(run);
    await until(async () => (await codesOf(stack, run, "build"))[0]);

    if (who === "CLI") {
      const emptied = { ...JSON.parse(await storedConversation(stack)), records: [] };
      await query(stack.databaseUrl, "UPDATE conversation_parts SET data = $1", [gzipSync(JSON.stringify(emptied))]);
    }
    const finish = moves({ shell: "echo rest >> a.txt" }, CHANGED);
    model.script = (request) => (request.text.includes(PRINTED) ? "bad request" : finish(request));
    await stack.client.resume(run);
    const outcome = await stack.rest(run);

    expect(await codesOf(stack, run, "build")).toEqual(["lane.stopped", "built"]);
    expect(stack.repo.read("a.txt")).toBe("half\nrest");
    expect(model.requests.at(-1)!.text).toContain("You are one of several coding agents");
    expect(await logs(run)).toContain("the earlier conversation was refused");
    expect(await storedConversation(stack)).toContain("echo rest");
    expect(outcome.tokens).toEqual(tokensOf(3 + model.sideAnswers));
  });
});

const hasNote = ({ text }: Request) => text.includes(NOTE);

test.each(AGENTS_UNDER_TEST.filter((name) => name !== "claude"))(
  "%s is started again in its conversation to be given a note",
  async (name) => {
    const rig = await startRig(name);
    const { stack, model } = rig;
    const run = await halfDone(rig);

    model.script = moves({ shell: "echo HALF > a.txt" }, CHANGED);
    await stack.client.tell(run, "a", { text: NOTE });

    expect((await stack.rest(run)).state).toBe("done");
    expect(stack.repo.read("a.txt")).toBe("HALF");
    expect(model.requests.find(hasNote)!.text).toContain(PRINTED);
  },
);

describe.runIf(AGENTS_UNDER_TEST.includes("claude"))("claude", () => {
  /** No heartbeat falls due in these tests, so the scheduler has to call for one. */
  const env = { LANEWAY_LEASE: "1h" };

  /** Resolves once the worker has written the note to the agent. */
  async function tell({ stack, logs }: Rig, run: string) {
    await until(async () => (await query(stack.databaseUrl, "SELECT FROM lanes WHERE notes_heard = 0")).length > 0);
    await stack.client.tell(run, "a", { text: NOTE });
    await until(async () => (await logs(run)).includes(`passing on a note: ${NOTE}`));
  }

  test("gets a note in the middle of its turn, with the result of the tool that was running", async () => {
    const rig = await startRig("claude", { env });
    const { stack, model } = rig;
    const signals = scratchFolder();
    const wait = `touch ${signals}/waiting; until [ -e ${signals}/go ]; do sleep 0.05; done`;
    model.script = (request) =>
      moves({ shell: wait }, { shell: `echo ${hasNote(request) ? "HELLO" : "hello"} > a.txt` }, CHANGED)(request);
    const run = await rig.submit({ tasks, limits: NO_BUDGET });
    await until(() => existsSync(join(signals, "waiting")));

    await tell(rig, run);
    expect(await query(stack.databaseUrl, "SELECT FROM lanes WHERE notes_heard > 0")).toEqual([]);
    writeFileSync(join(signals, "go"), "");

    expect((await stack.rest(run)).state).toBe("done");
    expect(model.requests.map(hasNote)).toEqual([false, true, true]);
    expect(await codesOf(stack, run, "build")).toEqual(["built"]);
    expect(stack.repo.read("a.txt")).toBe("HELLO");
  });

  test("takes another turn for a note that comes during its final answer, and the last result counts", async () => {
    const rig = await startRig("claude", { env });
    const { stack, model } = rig;
    let answer = (): void => undefined;
    const finalAnswer = new Promise<typeof CHANGED>((resolve) => (answer = () => resolve(CHANGED)));
    const mended = { result: { status: "changed", summary: "Wrote it in capitals." } };
    const replies = [{ shell: "echo hello > a.txt" }, finalAnswer, { shell: "echo HELLO > a.txt" }, mended];
    model.script = () => replies[model.requests.length - 1] ?? "silence";
    const run = await rig.submit({ tasks, limits: NO_BUDGET });
    await until(() => model.requests.length === 2);

    await tell(rig, run);
    answer();
    const outcome = await stack.rest(run);

    expect(model.requests.map(hasNote)).toEqual([false, false, true, true]);
    expect(await codesOf(stack, run, "build")).toEqual(["built"]);
    expect(outcome).toMatchObject({ tokens: tokensOf(4), task: { a: { summary: "Wrote it in capitals." } } });
    expect(stack.repo.read("a.txt")).toBe("HELLO");
  });
});
