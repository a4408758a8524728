import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readText, splitLines } from "@laneway/process";
import type { Adapter, AgentEnding, AgentJob, ModelChoice } from "../adapter.ts";
import { IN_FINAL_MESSAGE } from "../answer/final-message.ts";
import { resultShape, strictShape } from "../answer/result-shape.ts";
import type { Needs, Variables } from "../home/needs.ts";
import { jsonLines } from "../session/json-lines.ts";
import { pollDuring } from "../session/poll.ts";
import { SessionRecords } from "../session/session-records.ts";
import { supervise } from "../session/supervise.ts";
import { restoreConversation, SESSIONS } from "./codex-conversation.ts";
import { codexLogIn } from "./codex-login.ts";
import { CodexStream } from "./codex-stream.ts";
import { CodexUsage } from "./codex-usage.ts";

const needs: Needs = {
  program: "codex",
  howToInstall: "Install it: npm install -g @openai/codex",
  howToLogIn: "Run `codex login`, or set CODEX_API_KEY.",
  release: {
    leastVersion: "0.124.0",
    packageName: /^(@openai\/)?codex(-.+)?$/,
    howToUpdate: "Update it: npm install -g @openai/codex@latest",
  },
  variables: /^(OPENAI_\w+|CODEX_(API_KEY|CA_CERTIFICATE))$/,
  variablesInSettings: /^[^#\n]*\benv_key\s*=\s*["'](\w+)["']/gm,
  folders: ({ CODEX_HOME: movedTo }) => [
    {
      path: ".codex",
      movedTo,
      settings: ["config.toml", "AGENTS.md"],
      libraries: ["prompts", "rules", "skills"],
      login: "auth.json",
    },
  ],
  logIn: codexLogIn,
};

/** Only this log says how long Codex means to wait before it tries again. */
const RETRY_LOG = "error,codex_core::responses_retry=warn";
const LONGEST_LOG_LINE_CHARS = 4000;

export function codexAdapter(choice: ModelChoice): Adapter {
  return { howToReport: IN_FINAL_MESSAGE, needs, canResume: true, run: (job) => runCodex(job, choice) };
}

async function schemaOptions({ schema, exchange }: AgentJob): Promise<string[]> {
  const shape = strictShape(resultShape(schema));
  if (shape === null) return [];
  const file = join(exchange, `schema-${crypto.randomUUID()}.json`);
  await writeFile(file, JSON.stringify(shape), { flag: "wx" });
  return ["--output-schema", file];
}

/** Each is a line of TOML, whose strings JSON's are a subset of. */
function overrides({ role, worktree, variables, isConfined }: AgentJob, { effort }: ModelChoice): string[] {
  return [
    `projects={${JSON.stringify(worktree)}={trust_level="${role === "build" ? "trusted" : "untrusted"}"}}`,
    ...(role === "build" ? [] : ["project_doc_max_bytes=0"]),
    ...(variables.OPENAI_BASE_URL ? [`openai_base_url=${JSON.stringify(variables.OPENAI_BASE_URL)}`] : []),
    ...(effort === undefined ? [] : [`model_reasoning_effort="${effort}"`]),
    // It would send statistics, and fetch a catalogue of plug-ins from GitHub.
    ...(isConfined ? ["analytics.enabled=false", "features.plugins=false"] : []),
    // A login shell would put the system's PATH before the lane's.
    "allow_login_shell=false",
  ].flatMap((setting) => ["--config", setting]);
}

/** `codex exec` does not read OPENAI_API_KEY. It stands in only where it would not displace a log-in. */
function keyFor({ variables: { CODEX_API_KEY, OPENAI_API_KEY }, home }: AgentJob): Variables {
  const hasOther = CODEX_API_KEY !== undefined || existsSync(join(home, ".codex/auth.json"));
  return OPENAI_API_KEY === undefined || hasOther ? {} : { CODEX_API_KEY: OPENAI_API_KEY };
}

async function runCodex(job: AgentJob, choice: ModelChoice): Promise<AgentEnding> {
  const { model } = choice;
  const earlier = job.conversation?.earlier;
  await restoreConversation(job);
  const argv = [
    // Its own sandbox cannot start inside the lane's, and it then exits with 0 having run nothing.
    ["codex", "exec", "--json", "--dangerously-bypass-approvals-and-sandbox"],
    overrides(job, choice),
    await schemaOptions(job),
    model === undefined ? [] : ["--model", model],
    // Without `--cd`, its commands would run in the earlier lane's worktree.
    earlier ? ["--cd", job.worktree, "resume", earlier.id] : [],
    "-",
  ].flat();
  const agent = job.start(argv, { ...keyFor(job), RUST_LOG: RETRY_LOG });
  const usage = new CodexUsage(job, earlier?.records);
  const records = new SessionRecords(join(job.home, SESSIONS), (record, file) => usage.readRecord(record, file));

  const ending = supervise(job, agent, (conclude) => {
    const stream = new CodexStream(job, conclude, usage);
    const events = jsonLines((event) => stream.read(event), stream.log.line.bind(stream.log));
    const log = splitLines((line) => stream.readLog(line), LONGEST_LOG_LINE_CHARS);
    readText(agent.stdout, (text) => events.write(text));
    readText(agent.stderr, (text) => log.write(text));
    agent.stdin.end(job.prompt);
  });
  return pollDuring(ending, () => records.catchUp());
}
