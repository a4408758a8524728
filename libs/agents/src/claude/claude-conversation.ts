import { join } from "node:path";
import { z } from "zod";
import type { AgentJob } from "../adapter.ts";
import { readConversationFile, writeConversationFile } from "../conversation/conversation-file.ts";
import { claudeLayout } from "./claude-home.ts";

const PROJECTS = join(claudeLayout().folder, "projects");

/** Claude Code counts on from this record. Without it, the totals that it reports are the lane's own. */
const costRecordSchema = z.object({ type: z.literal("cost-state") });

/** Claude Code finds a conversation by its id in any project's folder, and goes on writing to that file. */
export async function restoreConversation({ home, conversation }: AgentJob): Promise<void> {
  if (!conversation?.earlier) return;
  const { id, records } = conversation.earlier;
  const withoutCost = records.filter((record) => !costRecordSchema.safeParse(record).success);
  await writeConversationFile(join(home, PROJECTS, "resumed", `${id}.jsonl`), withoutCost);
}

export function keepConversation({ home, conversation }: AgentJob, id: string): void {
  conversation?.keep(() => readConversationFile(id, join(home, PROJECTS), `${id}.jsonl`));
}
