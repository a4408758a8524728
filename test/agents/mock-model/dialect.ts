import type { IncomingMessage } from "node:http";

/** What every answer of the mock claims to have used. `input` leaves out the `cached` tokens. */
export const TOKENS = { input: 1000, cached: 400, output: 50 };

export type Move = { shell: string } | { tool: string; input: object } | { text: string } | { result: object };

/** What a request says, whichever API it was sent to. */
export interface Question {
  /** How many tool results the conversation holds since its latest prompt. */
  step: number;
  /** False for a request that offers no tools, such as one for a session's title. */
  working: boolean;
  /** The JSON Schema to which the answer is bound. */
  schema: unknown;
  model: string;
}

/** One provider's API, as far as its CLI needs it. */
export interface Dialect<Body = never> {
  route: RegExp;
  read(body: Body, request: IncomingMessage): Question;
  /** The data of each server-sent event. The last two are what a stream that is cut short lacks. */
  events(move: Move, question: Question): (object | string)[];
  error(status: 401 | 429, waitSeconds: number): object;
}

/** A builder's conversation may have several prompts, and each has this heading. Other roles' have one. */
export function sinceLatestPrompt<Item>(items: Item[]) {
  return items.slice(items.findLastIndex((item) => JSON.stringify(item).includes("## How to finish")) + 1);
}

let ids = 0;
export const nextId = (prefix: string) => `${prefix}_${(ids += 1)}`;

/** A model without structured output wraps its result in prose and a code fence. */
export function textOf(move: Exclude<Move, { shell: string }>) {
  if ("tool" in move) throw new Error("Only the mock of Anthropic calls a tool by its name.");
  return "text" in move ? move.text : `Here is my report.\n\n\`\`\`json\n${JSON.stringify(move.result)}\n\`\`\`\n`;
}
