import MarkdownIt from "markdown-it";

export interface Heading {
  level: number;
  title: string;
}

export interface Line {
  number: number;
  text: string;
  /** The column at which its text starts. */
  indent: number;
  /** In a code block, where a checkbox or a heading is only an example. */
  isCode: boolean;
  /** It goes on with the paragraph of the line before. */
  isWrapped: boolean;
  heading?: Heading;
}

const TAB_WIDTH = 4;
const CODE_INDENT = 4;
const LONE_TAG = /^\s*<[^<>]*>$/;

// Only the blocks are needed, since a prompt keeps its text as it was written.
const blockParser = new MarkdownIt("commonmark", { maxNesting: 100 }).disable("inline");
const flatParser = new MarkdownIt("commonmark").disable(["inline", "list", "blockquote", "lheading"]);

export function indentOf(text: string): number {
  let column = 0;
  for (const character of text) {
    if (character === "\t") column += TAB_WIDTH - (column % TAB_WIDTH);
    else if (character === " ") column += 1;
    else break;
  }
  return column;
}

function writtenLines(markdown: string): string[] {
  return markdown.split("\n").map((text) => text.replaceAll("\u00a0", " ").trimEnd());
}

/** What each of the `written` lines is, when the parser is given the lines `shown` in their place. */
function classify(written: readonly string[], shown: readonly string[], parser: typeof blockParser): Line[] {
  const lines = written.map((text, at): Line => {
    return { number: at + 1, text, indent: indentOf(text), isCode: false, isWrapped: false };
  });
  // A list inside a tag such as <details> is still a list, so the only HTML that the parser sees is comments.
  const withoutTags = shown.map((text) => text.replace(/^(\s*)<(?!!--)/, "$1&"));
  const tokens = parser.parse(withoutTags.join("\n"), {});
  const comments = new Set<Line>();
  for (const [at, { type, tag, level, map }] of tokens.entries()) {
    const first = map && lines[map[0]];
    if (!first) continue;
    const block = (): Line[] => lines.slice(map[0], map[1]);
    if (type === "fence" || type === "code_block") {
      for (const line of block()) line.isCode = true;
    } else if (type === "paragraph_open") {
      for (const line of block().slice(1)) line.isWrapped = !LONE_TAG.test(line.text);
    } else if (type === "html_block" && first.text.trimStart().startsWith("<!--")) {
      for (const line of block()) comments.add(line);
    } else if (type === "heading_open" && level === 0) {
      first.heading = { level: Number(tag.slice(1)), title: tokens[at + 1]?.content ?? "" };
    }
  }
  return lines.filter((line) => line.text !== "" && !comments.has(line));
}

/** The lines that are not blank, without comments, as CommonMark reads them. */
export function linesOf(markdown: string): Line[] {
  const written = writtenLines(markdown);
  return classify(written, written, blockParser);
}

/**
 * The same, for formats whose own tools go line by line, and whose files are indented freely. Indentation neither
 * makes code nor ends a fence, and a rule under a line of text does not make that a heading.
 */
export function looseLinesOf(markdown: string): Line[] {
  const written = writtenLines(markdown);
  const flushLeft = written.map((text) => text.trimStart());
  return classify(written, flushLeft, flatParser).map((line) => {
    const isHeading = line.indent < CODE_INDENT && line.heading?.title;
    return isHeading ? line : { ...line, heading: undefined };
  });
}

export function titleOf(lines: readonly Line[]): string | undefined {
  return lines.find(({ heading }) => heading?.level === 1)?.heading?.title;
}

const inlineParser = new MarkdownIt("zero").enable(["emphasis", "strikethrough", "link", "backticks", "escape"]);

/** A paragraph's words on one line, without bold, strike-through or links' addresses. */
export function withoutMarkup(paragraph: string): string {
  const tokens = inlineParser.parseInline(paragraph.replaceAll("\n", " "), {})[0]?.children ?? [];
  const words = tokens.map(({ type, content, markup }) => {
    if (type === "code_inline") return markup + content + markup;
    // Single marks and underscores are as likely to be part of a name, as in `*.ts` and `__init__.py`.
    return /^(?:\*|_+)$/.test(markup) ? markup : content;
  });
  return words.join("");
}

/** The lines as text again, moved to the left margin, with one blank line where there were any. */
export function textOf(lines: readonly Line[]): string {
  const margin = lines.reduce((least, { indent }) => Math.min(least, indent), Infinity);
  const texts = lines.map((line, at) => {
    const gap = line.number > (lines[at - 1]?.number ?? Infinity) + 1 ? "\n" : "";
    // Tabs matter in code, so a line that need not move is left as it is.
    if (margin === 0) return gap + line.text;
    const spaces = /^ */.exec(line.text)?.[0].length ?? 0;
    return (
      gap + (spaces >= margin ? line.text.slice(margin) : " ".repeat(line.indent - margin) + line.text.trimStart())
    );
  });
  return texts.join("\n");
}

/** Splits off the YAML between two `---` lines at the top. Blank lines take its place, so line numbers stay true. */
export function splitFrontMatter(markdown: string): { frontMatter?: string; body: string } {
  const [whole, opening = "", yaml = ""] = /^(\s*---[ \t]*\n)([^]*?\n)---[ \t]*(?=\n|$)/.exec(markdown) ?? [];
  // Two rules with prose or a list between them are not front matter.
  if (!whole || !/^\s*(?:#.*\n\s*)*["']?[\w-]+["']?\s*:/.test(yaml)) return { body: markdown };
  const blanked = (text: string): string => text.replace(/[^\n]/g, "");
  return { frontMatter: blanked(opening) + yaml, body: blanked(whole) + markdown.slice(whole.length) };
}
