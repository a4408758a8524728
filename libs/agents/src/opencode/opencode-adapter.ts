import { join } from "node:path";
import { reservePorts } from "@laneway/process";
import { converse } from "../acp/converse.ts";
import type { Adapter, AgentEnding, AgentJob, ModelChoice } from "../adapter.ts";
import { IN_FINAL_MESSAGE } from "../answer/final-message.ts";
import type { Needs, Variables } from "../home/needs.ts";
import { pollDuring } from "../session/poll.ts";
import { agentFailed, failureFrom, PATIENCE_MS } from "../session/provider-failure.ts";
import type { Conclude } from "../session/supervise.ts";
import { importConversation, OpencodeConversation } from "./opencode-conversation.ts";
import { opencodeLogIn } from "./opencode-login.ts";
import { OpencodeServer } from "./opencode-server.ts";
import { sparingProjectConfig } from "./project-config.ts";

const needs: Needs = {
  program: "opencode",
  howToInstall: "Install it: npm install -g opencode-ai",
  howToLogIn: "Run `opencode auth login`, or set your provider's API key.",
  release: {
    leastVersion: "1.17.11",
    packageName: /^opencode(-.+)?$/,
    howToUpdate: "Update it: opencode upgrade",
  },
  variables:
    /^(OPENCODE_(CONFIG_CONTENT|AUTH_CONTENT|DISABLE_\w+)|(OPENCODE|ANTHROPIC|OPENAI|GEMINI|GOOGLE_GENERATIVE_AI|OPENROUTER|GROQ|MISTRAL|DEEPSEEK|XAI)_API_KEY)$/,
  variablesInSettings: /\{env:(\w+)\}/g,
  optionalHosts: ["models.opencode.ai", "models.dev", "registry.npmjs.org"],
  folders: ({ XDG_CONFIG_HOME: config, XDG_DATA_HOME: data }) => [
    {
      path: ".config/opencode",
      movedTo: config && join(config, "opencode"),
      settings: ["opencode.json", "opencode.jsonc", "config.json", "AGENTS.md"],
      libraries: ["agent", "agents", "command", "commands", "plugin", "plugins", "skill", "skills"],
    },
    { path: ".local/share/opencode", movedTo: data && join(data, "opencode"), login: "auth.json" },
  ],
};

const MOST_RETRIES = 8;
/** After a stream that is cut short, opencode asks again at once, and without end. */
const MOST_MESSAGES_IN_A_ROW = 5;

export function opencodeAdapter(choice: ModelChoice): Adapter {
  return {
    howToReport: IN_FINAL_MESSAGE,
    needs: { ...needs, logIn: (settings) => opencodeLogIn(settings, choice.model) },
    canResume: true,
    async run(job) {
      const ports = await reservePorts(1);
      const run = async (): Promise<AgentEnding> => {
        const conceal = await job.expose(ports.first);
        return runOpencode(job, choice, new OpencodeServer(ports.first)).finally(conceal);
      };
      return sparingProjectConfig(job.worktree, run).finally(() => ports.release());
    },
  };
}

function variablesFor({ role }: AgentJob): Variables {
  return {
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    ...(role !== "build" && { OPENCODE_DISABLE_PROJECT_CONFIG: "1", OPENCODE_DISABLE_EXTERNAL_SKILLS: "1" }),
  };
}

async function runOpencode(job: AgentJob, choice: ModelChoice, server: OpencodeServer): Promise<AgentEnding> {
  await importConversation(job, variablesFor(job));
  const agent = job.start(["opencode", "acp", "--hostname", "127.0.0.1", "--port", String(server.port)], {
    ...variablesFor(job),
    OPENCODE_SERVER_PASSWORD: server.password,
  });

  let conclude: Conclude | undefined;
  const conversation = new OpencodeConversation(job, server);
  /** Until it has been told what the earlier conversation had cost, the server's totals would count that again. */
  let canAccount = !job.conversation?.earlier;
  const account = async (): Promise<void> => {
    const usage = canAccount ? await server.usage() : null;
    if (usage === null) return;
    job.spend(usage);
    await conversation.copyIfGrown(usage);
  };
  const ending = converse(job, agent, {
    needs,
    model: choice.model,
    effort: choice.effort,
    onStart: (given) => (conclude = given),
    async onLoaded() {
      await server.countFromNow();
      canAccount = true;
    },
    onAnswer: (id) => conversation.keep(id),
    onUpdate({ messagesInARow }) {
      if (messagesInARow > MOST_MESSAGES_IN_A_ROW) conclude?.(agentFailed("the model's answers keep being cut short."));
    },
    onEnd({ costUsd }, tokens) {
      // The protocol states the cost of the whole session, of which earlier lanes have reported a part.
      const cost_usd = job.conversation?.earlier ? null : costUsd;
      return account().catch(() => job.spend({ cost_usd, tokens }));
    },
  });
  return pollDuring(ending, async () => {
    await account();
    const retry = await server.retry();
    if (retry === undefined) return;
    const waitMs = retry.next - Date.now();
    if (waitMs > PATIENCE_MS || retry.attempt > MOST_RETRIES) conclude?.(failureFrom(retry.message, null, waitMs));
  });
}
