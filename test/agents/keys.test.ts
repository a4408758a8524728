import { RequestError, Server as CompanyProxy } from "proxy-chain";
import { describe, expect, onTestFinished, test } from "vitest";
import { task } from "../kit/index.ts";
import { TOKENS } from "./mock-model/mock-model.ts";
import { ACCEPT, AGENTS_UNDER_TEST, CHANGED, isReview, moves, startRig } from "./rig.ts";
import { KEY, SET_UPS } from "./set-ups.ts";

/** Matches the key, and is not the key, since it will stand in a command line and in the agent's own records. */
const KEY_PATTERN = KEY.replace("key", "ke[y]");

/** Lists each variable, process and file that holds the text, outside the system and the programs' own folders. */
function search(pattern: string, usersHome: string) {
  const folders = `"$HOME/.." "$TMPDIR" ${usersHome} /run /var/tmp /dev/shm`;
  return [
    `env | grep -c '${pattern}' | sed 's/^/variables: /'`,
    `grep -las '${pattern}' /proc/[0-9]*/environ /proc/[0-9]*/cmdline | wc -l | sed 's/^/processes: /'`,
    `grep -rlas -D skip '${pattern}' ${folders} | wc -l | sed 's/^/files: /'`,
  ].join("; ");
}

describe.each(AGENTS_UNDER_TEST)("%s", (name) => {
  const setUp = SET_UPS[name];

  test.each([
    ["a service, with its key in a variable", { sandbox: true }],
    ["a laptop, with its key in the user's files", { laptop: true, home: setUp.homeWithKey ?? setUp.home }],
  ])("lands a task confined on %s, and its shell finds that key nowhere", async (_where, options) => {
    const { stack, model, home, run } = await startRig(name, options);
    const report = `(${search(KEY_PATTERN, home)}) > a.txt`;
    // The same search does find the placeholder, which shows that it looks where a key would be.
    const control = `(${search("laneway-placeholde[r]", home)}) > control.txt`;
    const direct = `curl -sm 5 --noproxy '*' ${model.url} || echo "provider: out of reach" >> a.txt`;
    model.script = (request) =>
      (isReview(request) ? moves(ACCEPT) : moves({ shell: `${report}; ${control}; ${direct}` }, CHANGED))(request);

    const outcome = await run({ confine: {}, env: {}, tasks: [task("a", { scope: ["a.txt", "control.txt"] })] });

    expect(outcome).toMatchObject({ state: "done", warnings: [], task: { a: { outcome: "landed" } } });
    expect(stack.repo.read("a.txt")).toBe("variables: 0\nprocesses: 0\nfiles: 0\nprovider: out of reach");
    expect(stack.repo.read("control.txt")).toMatch(/: [1-9]/);
    expect(model.wrongKeys).toEqual([]);
    expect(outcome.tokens!.input).toBe(TOKENS.input * (model.requests.length + model.sideAnswers));
  });

  test("reaches a provider that only the company's proxy can", async () => {
    const asked: string[] = [];
    const company = new CompanyProxy({
      prepareRequestFunction({ hostname }) {
        if (hostname !== "provider.test") throw new RequestError("Not at work.", 403);
        asked.push(hostname);
        return { dnsLookup: (_name, _options, answer) => answer(null, [{ address: "127.0.0.1", family: 4 }]) };
      },
      host: "127.0.0.1",
      port: 0,
    });
    await company.listen();
    onTestFinished(() => company.close(true));
    const HTTP_PROXY = `http://127.0.0.1:${company.port}`;
    const variables = (url: string) => ({
      ...setUp.variables(url.replace("127.0.0.1", "provider.test")),
      HTTP_PROXY,
      HTTPS_PROXY: HTTP_PROXY,
    });
    const { model, run } = await startRig(name, { variables });
    model.script = moves({ shell: "echo hello > a.txt" }, CHANGED);

    const outcome = await run({ tasks: [task("a", { risk: "routine" })] });

    expect(outcome.state).toBe("done");
    expect(asked.length).toBeGreaterThanOrEqual(2);
  });
});

const OTHER_LOG_INS = [
  {
    name: "claude",
    what: "a long-lived token",
    modelName: SET_UPS.claude.model,
    home: () => ({}),
    variables: (url: string) => ({ CLAUDE_CODE_OAUTH_TOKEN: KEY, ANTHROPIC_BASE_URL: url }),
  },
  {
    name: "codex",
    what: "a provider of the user's own",
    modelName: SET_UPS.codex.model,
    home: (url: string) => ({
      ".codex/config.toml": `model_provider = "own"\n[model_providers.own]\nname = "Own"\nbase_url = "${url}/v1"\nenv_key = "MINE"\n`,
    }),
    variables: () => ({ MINE: KEY }),
  },
  {
    name: "opencode",
    what: "a provider that is built into it",
    modelName: "anthropic/claude-sonnet-4-5",
    home: (url: string) => ({
      ".config/opencode/opencode.json": JSON.stringify({
        provider: { anthropic: { options: { baseURL: `${url}/v1` } } },
      }),
    }),
    variables: () => ({ ANTHROPIC_API_KEY: KEY }),
  },
] as const;

test.for(OTHER_LOG_INS.filter(({ name }) => AGENTS_UNDER_TEST.includes(name)))(
  "$name has only a placeholder for $what too",
  async ({ name, modelName, home, variables }) => {
    const { stack, model, run, ...rig } = await startRig(name, { laptop: true, home, variables });
    model.script = moves({ shell: `(${search(KEY_PATTERN, rig.home)}) > a.txt` }, CHANGED);

    await run({
      confine: {},
      agents: { build: { use: name, model: modelName } },
      tasks: [task("a", { risk: "routine" })],
    });

    expect(stack.repo.read("a.txt")).toBe("variables: 0\nprocesses: 0\nfiles: 0");
  },
);

describe.runIf(AGENTS_UNDER_TEST.includes("claude"))("claude", () => {
  test("reaches its provider by itself in a confined lane, with a subscription", async () => {
    const { model, run } = await startRig("claude", { laptop: true });
    model.script = moves({ shell: "echo hello > a.txt" }, CHANGED);

    const outcome = await run({ confine: {}, tasks: [task("a", { risk: "routine" })] });

    expect(outcome.state).toBe("done");
  });

  test("has its real key with LANEWAY_KEY_PROXY=off", async () => {
    const variables = () => ({ LANEWAY_KEY_PROXY: "off" });
    const { stack, model, run } = await startRig("claude", { sandbox: true, variables });
    model.script = moves({ shell: `env | grep -c '${KEY_PATTERN}' > a.txt` }, CHANGED);

    await run({ confine: {}, tasks: [task("a", { risk: "routine" })] });

    expect(stack.repo.read("a.txt")).toBe("1");
  });

  test("cannot spend past the run's limit with curl, from lanes on two workers", async () => {
    const { model, run, startMortalWorker } = await startRig("claude", {
      mortal: true,
      variables: () => ({ LANEWAY_SLOTS: "1" }),
    });
    await Promise.all(["one", "other"].map(startMortalWorker));
    const body = JSON.stringify({ model: "claude-sonnet-4-5", messages: [] });
    const curl = `curl -so /dev/null -H "x-api-key: $ANTHROPIC_API_KEY" -d '${body}' "$ANTHROPIC_BASE_URL/v1/messages"`;
    let bothHaveBegun = (): void => undefined;
    const together = new Promise<void>((resolve) => (bothHaveBegun = resolve));
    model.script = async () => {
      if (model.requests.length === 2) bothHaveBegun();
      await together;
      return { shell: `for n in $(seq 200); do ${curl}; done` };
    };
    const perRequest = 0.00387;

    const agents = { build: { use: "claude", model: "claude-sonnet-4-5" } };
    const outcome = await run({ agents, limits: { cost_usd: 19.5 * perRequest }, tasks: [task("a"), task("b")] });

    const answered = model.requests.length + model.sideAnswers;
    expect(outcome.reason!.code).toBe("budget.exhausted");
    // The twentieth uses the budget up, and the other lane may have one under way.
    expect(answered).toBeOneOf([20, 21]);
    // Claude Code rounds its own share to a hundredth of a cent.
    expect(outcome.cost_usd).toBeGreaterThan(20 * perRequest - 0.0001);
    expect(outcome.cost_usd).toBeLessThan(answered * perRequest + 0.0001);
  });
});
