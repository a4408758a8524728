import type { SessionUpdate, ToolCallContent } from "@agentclientprotocol/sdk";
import type { AgentJob } from "../adapter.ts";
import { MAX_RESULT_BYTES } from "../result-file.ts";
import { ActivityLog } from "../session/activity-log.ts";

function textOf(content: readonly ToolCallContent[]): string {
  return content
    .map((part) => {
      if (part.type === "diff") return `changed ${part.path}`;
      return part.type === "content" && part.content.type === "text" ? part.content.text : "";
    })
    .join("\n");
}

/** Reads the updates of one prompt's turn. */
export class AcpTurn {
  readonly log: ActivityLog;
  /** What the agent has said since it last used a tool or began a message. */
  lastMessage = "";
  /** How many messages it has begun since it last used a tool. */
  messagesInARow = 0;
  /** Whether it has stated its usage since it last spoke. */
  accounted = false;
  costUsd: number | null = null;
  #messageId: string | null | undefined;
  /** The tool calls that are open, and whether the log has named them. */
  readonly #calls = new Map<string, { title: string; shown: boolean }>();

  constructor(job: Pick<AgentJob, "output">) {
    this.log = new ActivityLog(job.output());
  }

  read(update: SessionUpdate): void {
    this.log.alive();
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.messageId !== this.#messageId || update._meta?.reset === true) this.#beginMessage(update.messageId);
        if (update.content.type !== "text") return;
        this.accounted = false;
        if (this.lastMessage.length <= MAX_RESULT_BYTES) this.lastMessage += update.content.text;
        return this.log.words(update.content.text);
      case "tool_call":
        this.lastMessage = "";
        this.messagesInARow = 0;
        return this.#showCall(update);
      case "tool_call_update":
        return this.#showCall(update);
      case "usage_update":
        this.accounted = true;
        if (update.cost?.currency === "USD" && update.cost.amount > 0) this.costUsd = update.cost.amount;
        return;
      default:
        return;
    }
  }

  #beginMessage(id: string | null | undefined): void {
    if (this.lastMessage !== "" && !this.lastMessage.endsWith("\n")) this.log.words("\n");
    this.#messageId = id;
    this.lastMessage = "";
    this.messagesInARow += 1;
  }

  /** A call that is pending may not know its arguments yet, so it is named once it has begun. */
  #showCall({ toolCallId, title, status, content }: Extract<SessionUpdate, { toolCallId: string }>): void {
    const call = this.#calls.get(toolCallId) ?? { title: "tool", shown: false };
    this.#calls.set(toolCallId, call);
    call.title = title ?? call.title;
    if (!status || status === "pending") return;
    if (!call.shown) this.log.tool(call.title);
    call.shown = true;
    if (status === "in_progress") return;
    this.log.toolResult(textOf(content ?? []));
    this.#calls.delete(toolCallId);
  }
}
