import type { AgentSpec } from "@laneway/domain";
import type { Adapter } from "./adapter.ts";
import { commandAdapter } from "./command/command-adapter.ts";

export function adapterFor(agent: AgentSpec): Adapter {
  return commandAdapter(agent.command);
}
