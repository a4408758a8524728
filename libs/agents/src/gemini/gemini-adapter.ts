import { join } from "node:path";
import type { Tokens } from "@laneway/domain";
import { z } from "zod";
import { converse } from "../acp/converse.ts";
import type { Adapter, AgentEnding, AgentJob, ModelChoice } from "../adapter.ts";
import { IN_FINAL_MESSAGE } from "../answer/final-message.ts";
import type { Needs } from "../home/needs.ts";
import { pollDuring } from "../session/poll.ts";
import { agentFailed } from "../session/provider-failure.ts";
import { SessionRecords } from "../session/session-records.ts";
import { sumTokens } from "../spending.ts";
import { keepConversation, PROJECTS, restoreConversation } from "./gemini-conversation.ts";
import { geminiLogIn } from "./gemini-login.ts";
import { prepareGemini, PROVIDER_VARIABLES } from "./gemini-settings.ts";

const needs: Needs = {
  program: "gemini",
  howToInstall: "Install it: npm install -g @google/gemini-cli",
  howToLogIn: "Set GEMINI_API_KEY, in the shell or in ~/.gemini/.env. Run `gemini` once to choose another log-in.",
  release: {
    // An older one does not say whether the model's answer was whole.
    leastVersion: "0.62.0",
    packageName: /^(@google\/)?gemini-cli$/,
    howToUpdate: "Update it: npm install -g @google/gemini-cli@latest",
  },
  variables: PROVIDER_VARIABLES,
  optionalHosts: ["play.googleapis.com"],
  folders: ({ GEMINI_CLI_HOME: home }) => [
    {
      path: ".gemini",
      movedTo: home && join(home, ".gemini"),
      settings: ["settings.json", ".env", "GEMINI.md", "google_accounts.json", "gemini-credentials.json"],
      libraries: ["agents", "commands", "extensions", "policies", "skills"],
      login: "oauth_creds.json",
    },
  ],
  logIn: geminiLogIn,
};

const count = z.number().min(0).catch(0);
const recordSchema = z.object({
  id: z.string(),
  tokens: z.object({ input: count, output: count, cached: count, thoughts: count, tool: count }),
});

export function geminiAdapter({ model, effort }: ModelChoice): Adapter {
  return {
    howToReport: IN_FINAL_MESSAGE,
    needs: { ...needs, prepare: (settings) => prepareGemini(settings, effort) },
    canResume: true,
    run: (job) => runGemini(job, model),
  };
}

async function runGemini(job: AgentJob, model: string | undefined): Promise<AgentEnding> {
  await restoreConversation(job);
  const agent = job.start(["gemini", "--acp", ...(model === undefined ? [] : ["--model", model])], {
    // Its terminal would wrap a command's output at 80 columns, and a secret that is wrapped is not masked.
    GEMINI_PTY_INFO: "child_process",
    GEMINI_CLI_TRUST_WORKSPACE: String(job.role === "build"),
    GEMINI_CLI_NO_RELAUNCH: "true",
    GEMINI_SANDBOX: "false",
    NO_BROWSER: "true",
  });

  const earlierRecords = job.conversation?.earlier?.records ?? [];
  const countedBefore = new Set(earlierRecords.map((record) => recordSchema.safeParse(record).data?.id));
  // A message is recorded again each time that it changes.
  const byMessage = new Map<string, Tokens>();
  const records = new SessionRecords(join(job.home, PROJECTS), (record) => {
    const { data } = recordSchema.safeParse(record);
    if (data === undefined || countedBefore.has(data.id)) return;
    const { input, output, cached, thoughts, tool } = data.tokens;
    byMessage.set(data.id, { input: Math.max(0, input - cached) + tool, output: output + thoughts, cached });
    job.spend({ cost_usd: null, tokens: sumTokens(byMessage.values()) });
  });

  const ending = converse(job, agent, {
    needs,
    onAnswer: (id) => keepConversation(job, id),
    onEnd({ accounted }, tokens) {
      if (byMessage.size === 0 && tokens !== null) job.spend({ cost_usd: null, tokens });
      // When its retries run out it ends the turn as if all were well. Only a whole answer is followed by its usage.
      if (!accounted) throw agentFailed("the model's answer was cut short.");
    },
  });
  return pollDuring(ending, () => records.catchUp());
}
