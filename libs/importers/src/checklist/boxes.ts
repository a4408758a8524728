import type { Line } from "../markdown.ts";

/** A box follows a list's marker, and is not a link such as `[1](notes.md)`. People also write one with no marker. */
const BOX =
  /^\s*(?:(?:[-*+•–]|\d{1,9}[.)])\s*\[\s{0,3}([^\]\s]?)\s{0,3}\](?![([])|\[([ xX])\](?=\s))(\\?\*(?=\s))?\s*(\S.*)$/u;
const DONE_MARK = /^[xX✓✔]$/;

/** A checkbox, with all that is written under it. */
export interface Box {
  line: Line;
  /** What is between the brackets; empty for an open box. */
  mark: string;
  isDone: boolean;
  /** Written as `- [ ]*`. */
  isStarred: boolean;
  /** The text after the box, with the lines that it wraps onto. */
  text: string;
  /** The lines and boxes that are indented under it, in order. */
  content: (Line | Box)[];
  /** The headings above it, and the plain list items that it is nested in, outermost first. */
  place: string[];
}

export function isBox(entry: Line | Box): entry is Box {
  return "mark" in entry;
}

export function looksLikeBox(text: string): boolean {
  return BOX.test(text);
}

function boxAt(line: Line, place: string[]): Box | null {
  const [, markInList, markAlone, star, text] = (!line.isCode && BOX.exec(line.text)) || [];
  // A footnote or a source, such as `- [1] The manual`, is not a box.
  if (text === undefined || /\d/.test(markInList ?? "")) return null;
  const mark = (markInList ?? markAlone ?? "").trim();
  return { line, mark, isDone: DONE_MARK.test(mark), isStarred: star !== undefined, text, content: [], place };
}

/** Follows the headings and plain list items that lead to the current line. */
class Place {
  #headings: Line[] = [];
  #bullets: Line[] = [];

  pass(line: Line): void {
    const { heading, indent, isCode, isWrapped, text } = line;
    if (heading) {
      this.#headings = [...this.#headings.filter((above) => (above.heading?.level ?? 0) < heading.level), line];
      this.#bullets = [];
    } else if (!isCode && !isWrapped) {
      this.#bullets = this.#bullets.filter((above) => above.indent < indent);
      if (/^\s*(?:[-*+]|\d+[.)])\s/.test(text)) this.#bullets.push(line);
    }
  }

  of({ indent }: Line): string[] {
    const bullets = this.#bullets.filter((above) => above.indent < indent);
    return [
      ...this.#headings.map(({ heading }) => heading?.title ?? ""),
      ...bullets.map(({ text }) => text.replace(/^\s*\S+\s+/, "")),
    ];
  }
}

/**
 * The outermost boxes. A box holds whatever is indented further than it is, which is less strict than CommonMark:
 * people indent by two spaces under `10.` too.
 */
export function boxesOf(lines: readonly Line[]): Box[] {
  const outermost: Box[] = [];
  const place = new Place();
  let holders: Box[] = [];
  for (const line of lines) {
    const box = boxAt(line, place.of(line));
    const isWrapped = line.isWrapped && !box;
    if (line.heading && !box) holders = holders.filter((above) => above.line.indent + 1 < line.indent);
    else if (!isWrapped) holders = holders.filter((above) => above.line.indent < line.indent);

    const holder = holders.at(-1);
    if (box) {
      (holder?.content ?? outermost).push(box);
      holders.push(box);
    } else if (!holder) {
      place.pass(line);
    } else if (isWrapped && holder.content.length === 0) {
      holder.text += `\n${line.text.trim()}`;
    } else {
      holder.content.push(line);
    }
  }
  return outermost;
}

/** The box and all those under it, in order. */
export function withNested(box: Box): Box[] {
  return [box, ...box.content.filter(isBox).flatMap(withNested)];
}
