import { stripVTControlCharacters } from "node:util";

const RESULT_LINES = 12;

/**
 * An agent's doings as lines for people, alike for every agent. Text is cut only between lines, because the masking
 * comes later and would miss a secret that was cut in two.
 */
export class ActivityLog {
  #atLineStart = true;

  constructor(private readonly write: (text: string) => void) {}

  /** Shows that the agent is at work, and adds nothing. */
  alive(): void {
    this.write("");
  }

  /** A piece of what the model says. */
  words(text: string): void {
    if (text !== "") this.#atLineStart = text.endsWith("\n");
    this.write(text);
  }

  line(text: string): void {
    if (text.trim() !== "") this.words(`${this.#atLineStart ? "" : "\n"}${text.trimEnd()}\n`);
  }

  tool(title: string): void {
    this.line(`> ${firstLines(title).join("\n> ")}`);
  }

  toolResult(output: string): void {
    this.line(`  ${firstLines(stripVTControlCharacters(output)).join("\n  ")}`);
  }

  trouble(text: string): void {
    this.line(`! ${text}`);
  }
}

function firstLines(text: string): string[] {
  const lines = text.trimEnd().split("\n");
  const more = lines.length - RESULT_LINES;
  return more > 1 ? [...lines.slice(0, RESULT_LINES), `[... ${more} more lines]`] : lines;
}
