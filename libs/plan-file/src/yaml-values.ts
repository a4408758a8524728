import { MAX_PLAN_BYTES, MAX_PLAN_VALUES, quoted, Unquoted } from "@laneway/domain";
import { type Alias, isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import { type PlacedProblem, tooLarge } from "./invalid-plan.ts";
import { isBlank, keyText, QUOTE_IT, type YamlTree } from "./yaml-tree.ts";

/** Only an ordinary space ends a key, so YAML takes a key, a no-break space and a value for one piece of text. */
const KEY_WITH_NO_BREAK_SPACE = /^([a-z_]+|[A-Z][A-Z\d_]*):\u00a0/;

/** These take prose, which may well begin like a key. */
const PROSE_KEYS = new Set(["title", "goal", "context", "prompt"]);

interface Anchored {
  value: unknown;
  values: number;
  characters: number;
}

/**
 * Turns a tree into data. The library's `toJS` would lose the spelling of numbers, and it bounds the number of
 * aliases where what matters is their size: thousands of tasks may well share one list of checks.
 */
class ValueReader {
  readonly problems: PlacedProblem[] = [];
  private readonly anchors = new Map<string, Anchored>();
  private values = 0;
  private characters = 0;

  constructor(private readonly tree: YamlTree) {}

  read(node: ParsedNode | null, isProse = false): unknown {
    if (node === null) return null;
    if (isAlias(node)) return this.readAlias(node);
    // YAML would drop the `!` of the shell command `! grep TODO`, and so turn the check around.
    if (node.tag && !/^tag:yaml.org,2002:(str|int|float|bool|null|seq|map)$/.test(node.tag)) {
      this.report(node, `${quoted(node.tag)} is read as a YAML tag`, QUOTE_IT);
    }
    const { values, characters } = this;
    const value = this.readContent(node, isProse);
    if (node.anchor) {
      this.anchors.set(node.anchor, { value, values: this.values - values, characters: this.characters - characters });
    }
    return value;
  }

  private readContent(node: Exclude<ParsedNode, Alias.Parsed>, isProse: boolean): unknown {
    this.count(node, 1, keyText(node)?.length ?? 0);
    if (isMap(node)) return this.readMapping(node);
    if (isSeq(node)) return node.items.filter((item) => !isBlank(item)).map((item) => this.read(item));
    if (!isProse) this.reportSwallowedKey(node);
    return this.readScalar(node);
  }

  private reportSwallowedKey(node: ParsedNode): void {
    if (!isScalar(node) || node.type !== "PLAIN" || !KEY_WITH_NO_BREAK_SPACE.test(node.source)) return;
    // No key can stand there, so it is text.
    if (this.tree.followsKeyOnItsLine(node)) return;
    this.report(node, "this line holds a no-break space", "Type an ordinary space instead, or put text in quotes.");
  }

  private readScalar({ value, source }: Scalar.Parsed): unknown {
    if (typeof value === "number" || typeof value === "boolean") return new Unquoted(value, source);
    return value === null ? null : source;
  }

  private readAlias(alias: Alias.Parsed): unknown {
    const anchored = this.anchors.get(alias.source);
    if (anchored) {
      this.count(alias, anchored.values, anchored.characters);
      return anchored.value;
    }
    this.report(alias, `${quoted(`*${alias.source}`)} is read as a YAML alias, and has no anchor before it`, QUOTE_IT);
    return `*${alias.source}`;
  }

  private readMapping(mapping: YAMLMap.Parsed): Record<string, unknown> {
    const own = new Map<string, unknown>();
    for (const { key, value } of mapping.items) {
      const name = keyText(key);
      if (name === null) this.report(key, "a key must be plain text", QUOTE_IT);
      else if (own.has(name)) this.report(key, `the key ${quoted(name)} is given twice`, "Keep one of them.");
      else {
        this.reportSwallowedKey(key);
        this.count(key, 0, name.length);
        own.set(name, this.read(value, PROSE_KEYS.has(name)));
      }
    }
    const bases: unknown[] = own.has("<<") ? [own.get("<<")].flat() : [];
    if (!bases.every((base) => base instanceof Object && Object.getPrototypeOf(base) === Object.prototype)) {
      this.report(mapping, "<< merges mappings only", "Give it an alias of a mapping.");
      bases.length = 0;
    }
    own.delete("<<");
    return Object.fromEntries([...bases.toReversed().flatMap((base) => Object.entries(base as object)), ...own]);
  }

  private count(node: ParsedNode, values: number, characters: number): void {
    this.values += values;
    this.characters += characters;
    if (this.values <= MAX_PLAN_VALUES && this.characters <= MAX_PLAN_BYTES) return;
    const message = `with any aliases written out, the plan is over 10 MiB or ${MAX_PLAN_VALUES} values`;
    throw tooLarge(this.tree.name, message, this.tree.placeAt(node.range[0]));
  }

  private report(node: ParsedNode, message: string, fix: string): void {
    this.problems.push(this.tree.problemAt(node.range[0], message, fix));
  }
}

/** The data in a tree, and the mistakes that did not stop it from being read. */
export function valuesOf(tree: YamlTree): { value: unknown; problems: PlacedProblem[] } {
  const reader = new ValueReader(tree);
  return { value: reader.read(tree.root), problems: reader.problems };
}
