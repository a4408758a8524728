/** Shorter values are not masked: hiding each `1` or `true` would ruin the output and give the value away. */
export const MIN_SECRET_CHARS = 6;

const MASK = "***";

export type MaskingStream = { write(text: string): string; end(): string };

/**
 * Replaces secrets with `***`: as they are, JSON-escaped or URL-encoded, and each line of a multi-line
 * one. It guards against accidents; a program that wants to leak a value can encode it otherwise.
 */
export class Masker {
  #secrets: readonly string[] = [];
  #forms: readonly string[] = [];

  constructor(secrets: readonly string[]) {
    this.add(secrets);
  }

  /** Every value that it has been given, as it was given. */
  get secrets(): readonly string[] {
    return this.#secrets;
  }

  /** For secrets that become known later. Streams that are open mask them from here on. */
  add(secrets: readonly string[]): void {
    this.#secrets = [...new Set([...this.#secrets, ...secrets])];
    this.#forms = [...new Set([...this.#forms, ...secrets.flatMap(parts).flatMap(spellings)])];
  }

  mask(text: string): string {
    return this.#maskUpTo(text, 0, text.length).output;
  }

  /** A copy of a JSON value with every string masked, keys too. */
  maskValue<T>(json: T): T {
    // Strings stay strings, and containers keep their shape.
    return this.#maskUnknown(json) as T;
  }

  /** However the text is split into writes, the results add up to `mask` of the whole. */
  stream(): MaskingStream {
    let held = "";
    let alreadyMasked = 0;
    const release = (text: string, cut: number): string => {
      const { output, consumed } = this.#maskUpTo(text, alreadyMasked, cut);
      held = text.slice(cut);
      alreadyMasked = consumed - cut;
      return output;
    };
    return {
      write: (text) => {
        const all = held + text;
        return release(all, this.#startOfUnfinished(all));
      },
      end: () => release(held, held.length),
    };
  }

  /** Masks the secrets that begin before `cut`. Those that overlap become one mask. */
  #maskUpTo(text: string, from: number, cut: number): { output: string; consumed: number } {
    const matches: { start: number; end: number }[] = [];
    for (const form of this.#forms) {
      for (let start = text.indexOf(form); start !== -1 && start < cut; start = text.indexOf(form, start + 1)) {
        matches.push({ start, end: start + form.length });
      }
    }
    let output = "";
    let position = from;
    for (const { start, end } of matches.sort((a, b) => a.start - b.start)) {
      if (start >= position) output += text.slice(position, start) + MASK;
      position = Math.max(position, end);
    }
    return { output: output + text.slice(position, cut), consumed: Math.max(position, cut) };
  }

  /** Where the longest ending begins that more text could turn into a secret. */
  #startOfUnfinished(text: string): number {
    let earliest = text.length;
    for (const form of this.#forms) {
      const first = form.charAt(0);
      let start = text.indexOf(first, text.length - form.length + 1);
      while (start !== -1 && !form.startsWith(text.slice(start))) start = text.indexOf(first, start + 1);
      if (start !== -1) earliest = Math.min(earliest, start);
    }
    return earliest;
  }

  #maskUnknown(value: unknown): unknown {
    if (typeof value === "string") return this.mask(value);
    if (Array.isArray(value)) return value.map((item) => this.#maskUnknown(item));
    if (typeof value !== "object" || value === null || value instanceof Date) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.mask(key), this.#maskUnknown(item)]));
  }
}

/** Lines count alone because programs indent them, prefix them and change their endings. */
function parts(secret: string): string[] {
  return [secret, ...secret.split(/[\r\n]+/)]
    .map((part) => part.trim())
    .filter((part) => part.length >= MIN_SECRET_CHARS);
}

/** The ways in which programs commonly write a value. */
export function spellings(secret: string): string[] {
  const json = escapeJson(secret);
  return [
    secret,
    json,
    escapeJson(json),
    // The JSON of Python, Go and PHP, in turn.
    json.replace(/[\u0080-\uffff]/g, escapeUnit),
    json.replace(/[<>&]/g, escapeUnit),
    json.replaceAll("/", "\\/"),
    encodeURIComponent(secret.toWellFormed()),
  ];
}

function escapeJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
