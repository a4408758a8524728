import type { Effort, Prices, Usage } from "@laneway/domain";
import type { RunningProcess } from "@laneway/process";
import type { z } from "zod";
import type { Conversation } from "./conversation/conversation.ts";
import type { Needs, Variables } from "./home/needs.ts";

/** Only a builder's edits are kept. Every other role's tree is thrown away. */
export type Role = "build" | "review" | "plan" | "advise" | "final_review" | "triage" | "curate";

/** What a lane gives an adapter. The lane owns the environment, the sandbox, the time limits and the masking. */
export interface AgentJob {
  role: Role;
  prompt: string;
  /** What the result has to fit. */
  schema: z.ZodType;
  worktree: string;
  /** The agent's `HOME`, furnished as the adapter's `needs` say. */
  home: string;
  /** An empty folder outside the worktree, which the agent can read. */
  exchange: string;
  /** The provider's variables that the agent gets. */
  variables: Variables;
  /** Outside the worktree. The agent knows it as `LANEWAY_RESULT`. */
  resultFile: string;
  /** Starts a program in the worktree. It is stopped when the lane is. */
  start(argv: readonly string[], env?: Variables): RunningProcess;
  /** Whether the lane reaches only listed hosts, so that the agent should not look for updates or send statistics. */
  isConfined: boolean;
  /** Lets this process reach a port on the lane's loopback, until the function that it gives is called. */
  expose(port: number): Promise<() => void>;
  /** Opens one source of text for the lane's log. Writing to it also shows that the agent is not idle. */
  output(): (text: string) => void;
  /** What the agent says to its reader, as opposed to its working. An adviser's answer, unless it gives a summary. */
  say(text: string): void;
  /** All that the agent has spent in this job so far, without what an earlier conversation had cost. */
  spend(usage: Usage): void;
  /** Only a builder's job has these three. */
  scope?: ScopeGuard | undefined;
  conversation?: ConversationSlot | undefined;
  notes?: NoteInbox | undefined;
}

/** For an agent that asks before it writes a file, and so can be told in time that its change would be refused. */
export interface ScopeGuard {
  /** What to tell an agent that wants to write this file, or null if it may. */
  refusalOf(path: string): Promise<string | null>;
}

/** How a conversation passes from one lane to the next. */
export interface ConversationSlot {
  /** The one to resume. The job's prompt then holds only what is new. */
  earlier: Conversation | null;
  /**
   * Call it when the model has first answered, which shows that the conversation is one that can go on. The lane then
   * calls `read` at each checkpoint, and once more after the agent has ended.
   */
  keep(read: () => Promise<Conversation>): void;
}

/** What people tell an agent while it works. An adapter that cannot pass it on leaves this alone, and is restarted. */
export interface NoteInbox {
  /** Says that the agent takes notes in mid-turn. `pass` gets each of them once, oldest first. */
  open(pass: (note: string) => void): void;
  /** The model has been sent the first `count` of them. */
  heard(count: number): void;
}

/** An agent that did not fail. An adapter throws a `LaneFailure` for one that did. */
export interface AgentEnding {
  /** The lane stopped it before it had finished. */
  stopped: boolean;
  /** Not validated yet. Undefined when it reported none. */
  result: unknown;
}

/** What a plan says of a built-in agent's model. What it leaves out is the agent's own default. */
export interface ModelChoice {
  model?: string | undefined;
  effort?: Effort | undefined;
}

export interface Adapter {
  /** The prompt's sentence on how to hand over the JSON result. */
  howToReport: string;
  needs: Needs;
  /** Whether it makes use of a job's `conversation`. */
  canResume: boolean;
  /** For an agent that prices its own requests, so that a plan need give no `prices`. */
  listPrices?: (model: string) => Prices;
  run(job: AgentJob): Promise<AgentEnding>;
}
