import { readText } from "@laneway/process";
import type { Adapter, AgentEnding, AgentJob, ModelChoice } from "../adapter.ts";
import { resultShape } from "../answer/result-shape.ts";
import { withVariables } from "../home/agent-settings.ts";
import type { Needs } from "../home/needs.ts";
import { jsonLines } from "../session/json-lines.ts";
import { supervise } from "../session/supervise.ts";
import { restoreConversation } from "./claude-conversation.ts";
import { claudeListPrices } from "./claude-cost.ts";
import { claudeLayout, moveVariablesOutOfSettings, PROVIDER_VARIABLES } from "./claude-home.ts";
import { claudeLogIn } from "./claude-login.ts";
import { ClaudeStream } from "./claude-stream.ts";

const layout = claudeLayout();

const needs: Needs = {
  program: "claude",
  howToInstall: "Install it: npm install -g @anthropic-ai/claude-code",
  howToLogIn: "Run `claude auth login`, or set ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN.",
  release: {
    leastVersion: "2.1.144",
    packageName: /^(@anthropic-ai\/claude-code(-.+)?|claude(-code)?)$/,
    howToUpdate: "Update it: claude update",
  },
  variables: PROVIDER_VARIABLES,
  folders: (env) => layout.folders(env),
  prepare: (settings, env) => withVariables(moveVariablesOutOfSettings(settings, layout), layout.logInVariables(env)),
  logIn: (settings) => claudeLogIn(settings, layout),
};

const ENV = {
  DISABLE_AUTOUPDATER: "1",
  // Otherwise a result can arrive while subagents are still at work.
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  // Otherwise a long Retry-After ends the turn without saying how long it was.
  CLAUDE_CODE_RETRY_WATCHDOG: "1",
};

export function claudeAdapter(choice: ModelChoice): Adapter {
  return {
    howToReport: "Hand it to the StructuredOutput tool, as the last thing you do.",
    needs,
    canResume: true,
    listPrices: claudeListPrices,
    run: (job) => runClaude(job, choice),
  };
}

function argvFor({ role, schema, conversation, notes }: AgentJob, { model, effort }: ModelChoice): string[] {
  return [
    ["claude", "--print", "--verbose"],
    conversation ? [] : ["--no-session-persistence"],
    conversation?.earlier ? ["--resume", conversation.earlier.id] : [],
    notes ? ["--replay-user-messages"] : [],
    ["--input-format", "stream-json", "--output-format", "stream-json", "--include-partial-messages"],
    // Skipping permissions altogether is refused to root. It asks this process about whatever is not allowed here.
    ["--permission-mode", "default", "--permission-prompt-tool", "stdio"],
    ["--allowedTools", "Bash,Read,WebFetch,WebSearch"],
    // Work that moves to another worktree or to a later time would never be delivered, and nobody is there to ask.
    ["--disallowedTools", "EnterWorktree,CronCreate,ScheduleWakeup,AskUserQuestion,EnterPlanMode"],
    ["--json-schema", JSON.stringify(resultShape(schema))],
    role === "build" ? [] : ["--setting-sources", "user", "--strict-mcp-config"],
    model === undefined ? [] : ["--model", model],
    effort === undefined ? [] : ["--effort", effort],
  ].flat();
}

async function runClaude(job: AgentJob, choice: ModelChoice): Promise<AgentEnding> {
  await restoreConversation(job);
  const agent = job.start(argvFor(job, choice), {
    ...ENV,
    ...layout.variablesFor(job.home),
    ...(job.isConfined && { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" }),
  });
  const send = (message: object): void => {
    if (!agent.stdin.writableEnded) agent.stdin.write(`${JSON.stringify(message)}\n`);
  };
  return supervise(job, agent, (conclude) => {
    const stream = new ClaudeStream(job, conclude, send);
    const lines = jsonLines((event) => stream.read(event), stream.log.line.bind(stream.log));
    readText(agent.stdout, (text) => lines.write(text));
    stream.begin();
  });
}
