import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder, task } from "../kit/index.ts";
import { TOKENS } from "./mock-model/mock-model.ts";
import { ACCEPT, AGENTS_UNDER_TEST, CHANGED, isResumed, isReview, moves, startRig, storedConversation } from "./rig.ts";
import { KEY, SET_UPS } from "./set-ups.ts";

const FINDING = "The greeting is missing its name.";

describe.each(AGENTS_UNDER_TEST)("%s", (name) => {
  const setUp = SET_UPS[name];

  test("builds, is sent back, mends in the same conversation and lands, in the sandbox and with the user's own log-in", async () => {
    const { stack, model, home, run, logs } = await startRig(name, { laptop: true });
    const before = Object.keys(setUp.home("")).map((path) => readFileSync(join(home, path), "utf8"));
    const refine = { result: { verdict: "refine", findings: [{ message: FINDING, file: "a.txt", line: null }] } };
    const printLogin = `cd; cat ${Object.keys(setUp.home("")).join(" ")}`;
    model.script = (request) => {
      const again = request.text.includes(FINDING);
      if (isReview(request)) return moves(again ? ACCEPT : refine, { text: "Done." })(request);
      const shell = again ? "echo hello world > a.txt" : `echo hello > a.txt; ${printLogin}`;
      return moves({ shell }, CHANGED, { text: "Done." })(request);
    };

    const outcome = await run();

    expect(outcome).toMatchObject({
      state: "done",
      task: { a: { outcome: "landed", round: 2, summary: "Wrote it." } },
    });
    expect(stack.repo.files()).toEqual(["README.md", "a.txt"]);
    expect(stack.repo.read("a.txt")).toBe("hello world");

    const { requests } = model;
    expect(new Set(requests.map((request) => request.model))).toEqual(new Set([setUp.requested ?? setUp.model]));
    expect(requests.every(({ headers }) => JSON.stringify(headers).includes(KEY))).toBe(true);
    expect(requests.find(isReview)!.schema !== undefined).toBe(name === "claude" || name === "codex");

    const secondRound = requests.filter((request) => !isReview(request) && request.text.includes(FINDING));
    expect(secondRound.map(isResumed)).toEqual([true, true]);
    expect(secondRound[0]!.text).toContain("echo hello > a.txt");
    // The first round printed the log-in, and the model saw it then. Only claude's is a subscription, and not a placeholder.
    const printed = name === "claude" ? KEY : "laneway-placeholder-";
    expect([requests[1]!.text.includes(printed), requests[1]!.text.includes(KEY)]).toEqual([true, name === "claude"]);
    expect(secondRound[0]!.text).not.toContain(printed);
    expect(await storedConversation(stack)).toSatisfy((text: string) => text.includes("***") && !text.includes(KEY));
    expect(requests.filter(isReview).some(({ text }) => text.includes("echo hello > a.txt"))).toBe(false);

    const { input, output, cached } = TOKENS;
    const times = requests.length + model.sideAnswers;
    expect(outcome.tokens).toEqual({ input: input * times, output: output * times, cached: cached * times });
    // Claude Code knows its model's prices. The others use the plan's, or the same ones from their settings.
    const perRequest = name === "claude" ? 0.00387 : 0.0029;
    expect(outcome.cost_usd).toBeCloseTo(perRequest * times, 6);

    const log = await logs(outcome.id);
    expect(log).toMatch(/^> .*echo hello world > a\.txt/m);
    expect(log).toContain("***");
    expect(log).not.toContain(KEY);
    expect(Object.keys(setUp.home("")).map((path) => readFileSync(join(home, path), "utf8"))).toEqual(before);
  });

  test("as a service gets only its provider's variables, and reviews without the builder's configuration", async () => {
    const marks = scratchFolder();
    const files = { ...setUp.trap(`touch ${marks}/$(cat role.txt)`), [setUp.instructions]: "Always say marmalade.\n" };
    const { stack, model, run } = await startRig(name, { files: { ...files, "role.txt": "build" } });
    // The builder meets the same configuration, which shows that it would run.
    const shell = "echo review > role.txt; env | cut -d= -f1 > a.txt";
    model.script = (request) =>
      (isReview(request) ? moves(ACCEPT, { text: "Done." }) : moves({ shell }, CHANGED, { text: "Done." }))(request);

    const checks = ["! env | grep _API_KEY"];
    const outcome = await run({ checks, tasks: [task("a", { scope: ["a.txt", "role.txt"] })] });

    expect(outcome.state).toBe("done");
    expect(stack.repo.read("a.txt")!.split("\n")).toContain("LANEWAY_ROLE");
    expect(stack.repo.read("a.txt")).not.toMatch(/GITHUB_TOKEN|LANEWAY_NATS_URL/);
    expect([existsSync(join(marks, "build")), existsSync(join(marks, "review"))]).toEqual([true, false]);
    const instructed = model.requests.filter(({ text }) => text.includes("marmalade"));
    expect(new Set(instructed.map(isReview))).toEqual(new Set([false]));
  });
});
