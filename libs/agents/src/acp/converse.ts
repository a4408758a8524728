import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { LaneFailure, type Effort, type Tokens } from "@laneway/domain";
import type { RunningProcess } from "@laneway/process";
import { z } from "zod";
import type { AgentEnding, AgentJob } from "../adapter.ts";
import { endWithMessage } from "../answer/final-message.ts";
import { conversationIdSchema } from "../conversation/conversation.ts";
import type { Needs } from "../home/needs.ts";
import { outdated } from "../home/readiness.ts";
import { agentFailed, agentIsOutdated, failureFrom, loginRefused } from "../session/provider-failure.ts";
import { supervise, type Conclude, type Conclusion } from "../session/supervise.ts";
import { AcpTurn } from "./acp-turn.ts";
import { chooseEffort, chooseModel } from "./session-options.ts";

const AUTH_REQUIRED = -32_000;
const FROM_THE_MODEL = ["agent_message_chunk", "agent_thought_chunk", "tool_call", "tool_call_update"];

/** What an agent's own folder adds to the protocol. */
export interface AcpHooks {
  /** With these, an agent that says that it is too old is stopped before it asks its model. */
  needs?: Needs;
  /** Both are chosen through the protocol. */
  model?: string | undefined;
  effort?: Effort | undefined;
  /** Called once the job's earlier conversation has been loaded, with whether the agent has replayed any of it. */
  onLoaded?(hasReplayed: boolean): void | Promise<void>;
  /** Called with the session's id when the model has first answered, if the agent can load a session. */
  onAnswer?(id: string): void;
  /** Called after each update. */
  onUpdate?(turn: AcpTurn, conclude: Conclude): void;
  /** Called with the function that ends the conversation, before it starts. */
  onStart?(conclude: Conclude): void;
  /** Called when the agent says that its turn is over, while it still runs. It may throw a `LaneFailure`. */
  onEnd?(turn: AcpTurn, tokens: Tokens | null): void | Promise<void>;
}

const count = z.number().min(0);
/** Not yet a stable part of the protocol. Agents differ in whether `inputTokens` includes the cached ones. */
const usageSchema = z.object({
  usage: z
    .object({
      totalTokens: count,
      outputTokens: count,
      thoughtTokens: count.catch(0),
      cachedReadTokens: count.catch(0),
    })
    .transform(({ totalTokens, outputTokens, thoughtTokens, cachedReadTokens: cached }): Tokens => {
      const output = outputTokens + thoughtTokens;
      return { input: Math.max(0, totalTokens - output - cached), output, cached };
    }),
});

/** Nobody is there to ask, and the lane's sandbox is what confines the agent. Nothing is allowed for good. */
function permit({ options }: acp.RequestPermissionRequest): acp.RequestPermissionResponse {
  const option =
    options.find(({ kind }) => kind === "allow_once") ?? options.find(({ kind }) => kind === "allow_always");
  return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
}

/** An adapter that resumes has put the earlier conversation where its agent looks for it. */
async function openSession(agent: acp.ClientContext, job: AgentJob): Promise<acp.NewSessionResponse> {
  const place = { cwd: job.worktree, mcpServers: [] };
  const sessionId = job.conversation?.earlier?.id;
  if (sessionId === undefined) return agent.request("session/new", place);
  const loaded = await agent.request("session/load", { ...place, sessionId });
  // The agent has replayed the whole session, and the last of those updates may still be on their way.
  await new Promise(setImmediate);
  return { ...loaded, sessionId };
}

function failureOf({ code, message, data }: acp.RequestError): LaneFailure {
  if (code === AUTH_REQUIRED) return loginRefused(message);
  const details = z.object({ details: z.string() }).safeParse(data).data?.details;
  return failureFrom(details ? `${message}: ${details}` : message, code);
}

/** Takes one prompt through a program that speaks the Agent Client Protocol. */
export function converse(job: AgentJob, program: RunningProcess, hooks: AcpHooks): Promise<AgentEnding> {
  const turn = new AcpTurn(job);
  let isReplaying = Boolean(job.conversation?.earlier);
  let hasReplayed = false;
  let hasAnswered = false;
  let canLoadSessions = false;

  const readUpdate = ({ sessionId, update }: acp.SessionNotification, conclude: Conclude): void => {
    const isFromTheModel = FROM_THE_MODEL.includes(update.sessionUpdate);
    if (isReplaying) {
      hasReplayed ||= isFromTheModel;
      return turn.log.alive();
    }
    if (isFromTheModel && !hasAnswered) {
      hasAnswered = true;
      if (canLoadSessions && conversationIdSchema.safeParse(sessionId).success) hooks.onAnswer?.(sessionId);
    }
    turn.read(update);
    hooks.onUpdate?.(turn, conclude);
  };

  const takeTurn = async (agent: acp.ClientContext): Promise<Conclusion> => {
    const greeting: acp.InitializeRequest = { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: {} };
    const { agentCapabilities, agentInfo } = await agent.request("initialize", greeting);
    const tooOld = hooks.needs && outdated(hooks.needs, agentInfo?.version);
    if (tooOld) throw agentIsOutdated(tooOld);
    canLoadSessions = agentCapabilities?.loadSession === true;
    const session = await openSession(agent, job);
    if (isReplaying) await hooks.onLoaded?.(hasReplayed);
    const withModel = hooks.model === undefined ? session : await chooseModel(agent, session, hooks.model);
    if (hooks.effort !== undefined && !(await chooseEffort(agent, withModel, hooks.effort)))
      turn.log.line("[laneway] This model has no levels of effort, so the plan's is not used.");
    const prompt = [{ type: "text" as const, text: job.prompt }];
    const request: acp.PromptRequest = { sessionId: session.sessionId, prompt };
    isReplaying = false;
    const response = await agent.request("session/prompt", request);
    // Updates that came just before the response may still be on their way to their handler.
    await new Promise(setImmediate);
    turn.log.words(turn.lastMessage.endsWith("\n") ? "" : "\n");
    await hooks.onEnd?.(turn, usageSchema.safeParse(response).data?.usage ?? null);
    if (response.stopReason !== "end_turn") return agentFailed(`its turn ended with ${response.stopReason}.`, false);
    return endWithMessage(job, turn.lastMessage);
  };

  return supervise(job, program, async (conclude) => {
    hooks.onStart?.(conclude);
    // The SDK lets go of its input when the conversation ends, and the program's output must still be read to its end.
    const output = new Readable({ read: () => undefined });
    program.stdout.on("data", (chunk: Buffer) => output.destroyed || output.push(chunk));
    void program.exited.then(() => output.push(null));
    const failed = (error: unknown): void => {
      if (error instanceof LaneFailure) conclude(error);
      else if (error instanceof acp.RequestError) conclude(failureOf(error));
      // When the program has gone, its exit says more than the closed connection does.
      else if (!program.stdout.readableEnded) conclude(agentFailed(`it broke the protocol (${String(error)})`));
    };
    // The SDK gives up as soon as the stream closes, when the turn may have its answer and still be reading it.
    let taken: Promise<void> | undefined;
    await acp
      .client({ name: "laneway" })
      .onRequest("session/request_permission", ({ params }) => permit(params))
      .onNotification("session/update", ({ params }) => readUpdate(params, conclude))
      .connectWith(
        acp.ndJsonStream(Writable.toWeb(program.stdin), Readable.toWeb(output) as ReadableStream<Uint8Array>),
        (agent) => (taken = takeTurn(agent).then(conclude, failed)),
      )
      .catch(failed);
    await taken;
  });
}
