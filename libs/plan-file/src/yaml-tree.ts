import { MAX_PLAN_VALUES, oneLine, type Problem } from "@laneway/domain";
import {
  Composer,
  type CST,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type ParsedNode,
  Parser,
  type YAMLError,
} from "yaml";
import { MAX_DEPTH } from "./bounds.ts";
import { InvalidPlan, type Place, type PlacedProblem, tooLarge } from "./invalid-plan.ts";

/** Later syntax errors mostly follow from the first. */
const MAX_SYNTAX_ERRORS = 10;
const MAX_TOKENS = 3 * MAX_PLAN_VALUES;

export const QUOTE_IT = "Put text in quotes if it starts with * ! & @ ` or a bracket, or holds a colon or braces.";

/** A dash with nothing after it, or a document with nothing in it. */
export function isBlank(node: ParsedNode | null): boolean {
  return node === null || (isScalar(node) && node.value === null && node.source === "");
}

export function keyText(key: ParsedNode | null): string | null {
  return isScalar(key) ? key.source : null;
}

/** What copying from a chat or a web page leaves in a file. The parser's own words for these point elsewhere. */
const PASTING_MARKS = [
  { pattern: /^```/m, message: "this is a Markdown code fence", fix: "Remove the lines that start with ```." },
  { pattern: /^[ \t]*\/[/*]/m, message: "this is a comment in JavaScript's style", fix: "Start a comment with #." },
  { pattern: /(^ *|[:-])\u00a0/m, message: "this line holds a no-break space", fix: "Type an ordinary space instead." },
];

/** Counting takes no memory, where parsing takes hundreds of bytes for each token. */
function hasTooManyTokens(text: string): boolean {
  if (text.length < MAX_TOKENS / 2) return false;
  const tokens = new Lexer().lex(text);
  for (let count = 0; count <= MAX_TOKENS; count++) if (tokens.next().done) return false;
  return true;
}

function syntaxFix({ code }: YAMLError): string {
  if (code === "TAB_AS_INDENT") return "Indent with spaces.";
  if (code === "BAD_DQ_ESCAPE") return "Write a backslash twice between double quotes.";
  return `Check the indentation, commas and closing marks here. ${QUOTE_IT}`;
}

/** A parsed file that knows where each of its parts is. Making one throws `InvalidPlan` for bad syntax. */
export class YamlTree {
  readonly root: ParsedNode | null;
  private readonly lines = new LineCounter();

  constructor(
    private readonly text: string,
    readonly name: string,
  ) {
    if (hasTooManyTokens(text)) throw tooLarge(name, "the plan holds too many values");
    // The library's own search for repeated keys is quadratic.
    const composer = new Composer({ schema: "core", uniqueKeys: false, merge: false });
    let root: ParsedNode | null = null;
    for (const { errors, contents, range } of composer.compose(this.tokens(), true, text.length)) {
      if (errors.length > 0) throw this.syntaxErrors(errors);
      if (isBlank(contents)) continue;
      if (root) throw this.refuse(range[0], "a second document starts here", "Keep one plan in a file.");
      root = contents;
    }
    this.root = root;
  }

  placeAt(offset: number): Place {
    const { line, col } = this.lines.linePos(offset);
    return { line, column: col };
  }

  /** Where `path` is written, or else the nearest thing around it. */
  placeOf(path: Problem["path"]): Place {
    let node = this.root;
    let offset = node?.range[0] ?? 0;
    for (const step of path) {
      if (typeof step === "number") {
        // One value may stand for a list of one.
        if (!isSeq(node)) continue;
        node = node.items.filter((item) => !isBlank(item))[step] ?? null;
        offset = node?.range?.[0] ?? offset;
      } else {
        const pair = isMap(node) ? node.items.find(({ key }) => keyText(key) === step) : undefined;
        node = pair?.value ?? null;
        offset = pair?.key.range[0] ?? offset;
      }
    }
    return this.placeAt(offset);
  }

  followsKeyOnItsLine({ range: [start] }: ParsedNode): boolean {
    let before = start - 1;
    while (this.text[before] === " ") before--;
    return this.text[before] === ":";
  }

  problemAt(offset: number, message: string, fix: string): PlacedProblem {
    return { path: [], message, fix, ...this.placeAt(offset) };
  }

  private refuse(offset: number, message: string, fix: string): InvalidPlan {
    return new InvalidPlan("invalid", this.name, [this.problemAt(offset, message, fix)]);
  }

  /** Feeds the parser by hand, to stop it as soon as the input is too deep. */
  private *tokens(): Generator<CST.Token> {
    const parser = new Parser(this.lines.addNewLine);
    this.lines.addNewLine(0);
    for (const lexeme of new Lexer().lex(this.text)) {
      for (const token of parser.next(lexeme)) {
        if (token.type === "error")
          throw this.badSyntax([this.problemAt(token.offset, "this is neither YAML nor JSON", QUOTE_IT)]);
        yield token;
      }
      if (parser.stack.length > MAX_DEPTH) {
        const fix = "Check the brackets and the indentation.";
        throw this.refuse(parser.offset, `the plan is nested more than ${MAX_DEPTH} levels deep`, fix);
      }
    }
    yield* parser.end();
  }

  private syntaxErrors(errors: readonly YAMLError[]): InvalidPlan {
    const problems = errors
      .slice(0, MAX_SYNTAX_ERRORS)
      .map((error) => this.problemAt(error.pos[0], oneLine(error.message.slice(0, 200)), syntaxFix(error)));
    const onePerLine = problems.filter(({ line }, index) => line !== problems[index - 1]?.line);
    return this.badSyntax(onePerLine);
  }

  private badSyntax(problems: PlacedProblem[]): InvalidPlan {
    const marks = PASTING_MARKS.flatMap(({ pattern, message, fix }) => {
      const offset = this.text.search(pattern);
      return offset < 0 ? [] : this.problemAt(offset, message, fix);
    });
    // Far from any error, such a mark may well be part of a prompt.
    const causes = marks.filter((mark) => problems.some(({ line }) => Math.abs(line - mark.line) <= 1));
    const others = problems.filter(({ line }) => !causes.some((cause) => cause.line === line));
    return new InvalidPlan("invalid", this.name, [...causes, ...others]);
  }
}
