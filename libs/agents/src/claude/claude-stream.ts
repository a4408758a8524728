import { formatDuration, LaneFailure, type Tokens } from "@laneway/domain";
import type { AgentJob } from "../adapter.ts";
import { endWithMessage } from "../answer/final-message.ts";
import { withoutNulls } from "../answer/result-shape.ts";
import { ActivityLog } from "../session/activity-log.ts";
import {
  agentFailed,
  failureFrom,
  limitReached,
  loginRefused,
  moneyRanOut,
  PATIENCE_MS,
  providerIsBusy,
} from "../session/provider-failure.ts";
import type { Conclude, Conclusion } from "../session/supervise.ts";
import { mostTokens, sumTokens } from "../spending.ts";
import { keepConversation } from "./claude-conversation.ts";
import { readCostStatement } from "./claude-cost.ts";
import {
  eventSchema,
  type Block,
  type MessageUsage,
  type PermissionRequest,
  type Result,
  type Retry,
} from "./claude-events.ts";
import { ClaudeNotes } from "./claude-notes.ts";
import { decidePermission } from "./claude-permissions.ts";

const MOST_RETRIES = 10;
/** How long a result is held back for the turn that a late note should start. */
const NEXT_TURN_WAIT_MS = 10_000;
/** Claude Code's names for the errors that only another log-in, or the account's owner, can mend. */
const LOGIN_ERRORS = [
  "authentication_failed",
  "oauth_org_not_allowed",
  "account_on_hold",
  "verification_required",
  "cloud_credential_error",
];
/** The first of these that a tool's input has says best what the call is about. */
const TELLING_INPUTS = ["command", "file_path", "pattern", "url", "query", "description"];

/** Reads Claude Code's events. */
export class ClaudeStream {
  readonly log: ActivityLog;
  readonly #tokensByMessage = new Map<string, Tokens>();
  readonly #notes: ClaudeNotes;
  #heldResult: NodeJS.Timeout | undefined;
  #costUsd: number | null = null;
  #statedTokens = sumTokens([]);
  #questions = 0;
  #limitEndsAt: number | undefined;
  #lastError: string | undefined;
  #ended = false;

  constructor(
    private readonly job: AgentJob,
    private readonly conclude: Conclude,
    private readonly send: (message: object) => void,
  ) {
    this.log = new ActivityLog(job.output());
    this.#notes = new ClaudeNotes(job.notes, send);
  }

  begin(): void {
    this.send({ type: "user", message: { role: "user", content: this.job.prompt } });
    this.#notes.open();
  }

  read(value: unknown): void {
    const { data: event } = eventSchema.safeParse(value);
    if (event === undefined || this.#ended) return;
    switch (event.type) {
      case "assistant":
        this.#lastError = event.error;
        if (event.error === undefined && event.session_id) keepConversation(this.job, event.session_id);
        this.#count(event.message.id, event.message.usage);
        return event.message.content.forEach((block) => this.#show(block));
      case "user":
        if (event.isReplay) return this.#echoed(event.uuid);
        this.#askForCost();
        return event.message.content.forEach((block) => this.#show(block));
      case "stream_event":
        if (event.api_message_id && event.event.usage) this.#count(event.api_message_id, event.event.usage);
        if (event.event.type === "message_start" && !event.parent_tool_use_id) this.#notes.modelAnswered();
        if (event.event.type === "message_stop") this.#askForCost();
        return this.log.alive();
      case "control_request":
        return void this.#answer(event.request_id, event.request);
      case "control_response":
        return this.#learnCost(event.response.response.text);
      case "rate_limit_event": {
        const { status, resetsAt } = event.rate_limit_info;
        this.#limitEndsAt = status === "rejected" && resetsAt ? resetsAt * 1000 : undefined;
        return;
      }
      case "system":
        return this.#retrying(event);
      case "result":
        this.#settle(event);
        return this.#turnEnded(this.#conclusionOf(event));
    }
  }

  async #answer(request_id: string, request: PermissionRequest | null): Promise<void> {
    // It would wait for good on any other question too.
    const answer = request
      ? { subtype: "success", response: await decidePermission(request, this.job.scope) }
      : { subtype: "error", error: "Nobody is there to ask." };
    this.send({ type: "control_response", response: { ...answer, request_id } });
  }

  #echoed(uuid: string | undefined): void {
    clearTimeout(this.#heldResult);
    this.#notes.echoed(uuid);
  }

  /** A note that came during the final answer starts another turn, whose result replaces this one. */
  #turnEnded(conclusion: Conclusion): void {
    const end = (): void => {
      this.#ended = true;
      this.conclude(conclusion);
    };
    clearTimeout(this.#heldResult);
    if (conclusion instanceof LaneFailure || this.#notes.areAllHeard) end();
    else this.#heldResult = setTimeout(end, NEXT_TURN_WAIT_MS).unref();
  }

  #show(block: Block): void {
    if (block?.type === "text") this.log.line(block.text);
    if (block?.type === "tool_use") {
      const about = TELLING_INPUTS.map((key) => block.input[key]).find((each) => typeof each === "string");
      this.log.tool(`${block.name}: ${about ?? JSON.stringify(block.input)}`);
    }
    if (block?.type === "tool_result") {
      const { content } = block;
      this.log.toolResult(typeof content === "string" ? content : content.map(({ text }) => text).join("\n"));
    }
  }

  /** A message's usage is repeated with each of its blocks, and its output is complete only at its end. */
  #count(message: string, usage: MessageUsage): void {
    const known = this.#tokensByMessage.get(message) ?? sumTokens([]);
    this.#tokensByMessage.set(message, {
      input: Math.max(known.input, usage.input_tokens + usage.cache_creation_input_tokens),
      output: Math.max(known.output, usage.output_tokens),
      cached: Math.max(known.cached, usage.cache_read_input_tokens),
    });
    this.#spend();
  }

  /** The stream states the cost only in its result, which a lane that is stopped never gets. */
  #askForCost(): void {
    const request_id = `cost-${(this.#questions += 1)}`;
    this.send({ type: "control_request", request_id, request: { subtype: "get_session_cost" } });
  }

  #learnCost(answer: string): void {
    const statement = readCostStatement(answer);
    if (statement === null) return;
    this.#costUsd = statement.costUsd;
    this.#statedTokens = statement.tokens;
    this.#spend();
  }

  #spend(): void {
    const tokens = mostTokens(sumTokens(this.#tokensByMessage.values()), this.#statedTokens);
    this.job.spend({ cost_usd: this.#costUsd, tokens });
  }

  #settle({ total_cost_usd, modelUsage }: Result): void {
    const byModel = Object.values(modelUsage).map((usage) => ({
      input: usage.inputTokens + usage.cacheCreationInputTokens,
      output: usage.outputTokens,
      cached: usage.cacheReadInputTokens,
    }));
    const tokens = sumTokens(byModel.length > 0 ? byModel : this.#tokensByMessage.values());
    this.job.spend({ cost_usd: total_cost_usd ?? this.#costUsd, tokens });
  }

  #retrying({ attempt, error, error_status: status, retry_delay_ms: delayMs }: Retry): void {
    const said = status ? `${error} (${status})` : error;
    this.log.trouble(`${said}; trying again in ${formatDuration(Math.round(delayMs))}`);
    // A token that has expired is renewed after the first refusal.
    if (LOGIN_ERRORS.includes(error) && attempt > 1) return this.conclude(loginRefused(said));
    if (error === "billing_error") return this.conclude(moneyRanOut(said));
    const isPastPatience = delayMs > PATIENCE_MS || attempt > MOST_RETRIES;
    if (status === 429 && isPastPatience) return this.conclude(limitReached(said, this.#limitLeftMs ?? delayMs));
    // That delay is its own back-off, and no word of the provider's.
    if (status === 529 && isPastPatience) return this.conclude(providerIsBusy(said));
    if (attempt > MOST_RETRIES) this.conclude(agentFailed(said));
  }

  get #limitLeftMs(): number | undefined {
    return this.#limitEndsAt && this.#limitEndsAt - Date.now();
  }

  #conclusionOf({ subtype, is_error, result, errors, api_error_status, structured_output }: Result): Conclusion {
    if (subtype !== "success") return agentFailed(errors.join("; ") || subtype, subtype === "error_during_execution");
    if (is_error) {
      if (LOGIN_ERRORS.includes(this.#lastError ?? "")) return loginRefused(result);
      if (this.#lastError === "billing_error") return moneyRanOut(result);
      return failureFrom(result, api_error_status, this.#limitLeftMs);
    }
    if (structured_output === undefined) return endWithMessage(this.job, result);
    return { stopped: false, result: withoutNulls(structured_output) };
  }
}
