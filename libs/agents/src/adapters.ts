import type { AgentSpec, BuiltInAgent } from "@laneway/domain";
import { acpAdapter } from "./acp/acp-adapter.ts";
import type { Adapter, ModelChoice } from "./adapter.ts";
import { claudeAdapter } from "./claude/claude-adapter.ts";
import { codexAdapter } from "./codex/codex-adapter.ts";
import { commandAdapter } from "./command/command-adapter.ts";
import { geminiAdapter } from "./gemini/gemini-adapter.ts";
import { opencodeAdapter } from "./opencode/opencode-adapter.ts";

const BUILT_IN: Record<BuiltInAgent, (choice: ModelChoice) => Adapter> = {
  claude: claudeAdapter,
  codex: codexAdapter,
  gemini: geminiAdapter,
  opencode: opencodeAdapter,
};

export function adapterFor(agent: AgentSpec): Adapter {
  if ("command" in agent) return commandAdapter(agent.command);
  return "acp" in agent ? acpAdapter(agent.acp, agent.model) : BUILT_IN[agent.use](agent);
}
