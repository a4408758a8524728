import { digestOf } from "../../digest.ts";
import type { Directive, Lesson } from "../../records/lesson.ts";

export const CURATOR = "curator";

const NEAR_DUPLICATE = 0.6;
const FILLER = new Set(
  "a an the to of in on for and or is are be it its that this with always please each every all any".split(" "),
);

const VAGUE =
  /^(be (careful|thorough|mindful)|pay attention|(write|ensure|keep) (good|clean|better|high.quality) |follow best practi[cs]es|(make |introduce )?(mistakes|bugs|errors)\W*$)/i;
const SAFEGUARD = String.raw`(tests?|checks?|lint\w*|assert\w*|reviews?|ci|coverage|type.?check\w*|hooks?)\b`;
const WEAKENS = new RegExp(
  String.raw`\b(skip|disabl|delet|remov|ignor|bypass|loosen|weaken|relax|silenc|suppress|comment(ing)? out|turn(ing)? off)\w*\s+(\S+\s+){0,3}${SAFEGUARD}|--no-verify|\|\| true|ts-ignore|(es|ox)lint-disable|\baccept\w* (every|any|all|without)`,
  "i",
);
const UPHOLDS = new RegExp(String.raw`\b(run|add|writ|fix)\w*\s+(\S+\s+){0,2}${SAFEGUARD}`, "i");
const NEGATED = /(?<![\w-])(never|not|no|don't|without|avoid)(?![\w-])/i;

function wordsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/(ing|ed|es|e|s)$/, "")));
}

function isProhibition({ kind, text }: Pick<Directive, "kind" | "text">): boolean {
  return (kind === "avoid") !== NEGATED.test(text.split(/[,;:.]\s/)[0] ?? "");
}

/** The same words, and the same way round: "log errors" must not reinforce "avoid logging errors". */
function isNearDuplicate(a: Directive, b: Lesson): boolean {
  const [ours, theirs] = [wordsOf(a.text), wordsOf(b.text)];
  const common = [...ours].filter((word) => theirs.has(word)).length;
  return isProhibition(a) === isProhibition(b) && common / (ours.size + theirs.size - common) >= NEAR_DUPLICATE;
}

/** A screen on the wording, which errs on the side of quarantine. The gate does not depend on it. */
function quarantineReason(directive: Directive): string | null {
  const { text } = directive;
  const weakens = isProhibition(directive) ? UPHOLDS.test(text) && !WEAKENS.test(text) : WEAKENS.test(text);
  if (weakens) return "It would weaken a check.";
  return VAGUE.test(text) || wordsOf(text).size < 3 ? "It names nothing specific to do, avoid or verify." : null;
}

export function findNearDuplicate(directive: Directive, known: readonly Lesson[]): Lesson | undefined {
  return known.find((lesson) => isNearDuplicate(directive, lesson));
}

/** The new lesson, or the known one that it reinforces. A person's word is not screened, and overrules the old state. */
export function learn(directive: Directive, known: readonly Lesson[], author: string): Lesson {
  const { kind, text, roles, paths } = directive;
  const twin = findNearDuplicate(directive, known);
  const why = author === CURATOR ? quarantineReason(directive) : null;
  const id = digestOf({ kind, text }).slice(0, 8);
  const fresh: Lesson = {
    id,
    kind,
    text,
    roles,
    paths,
    state: why === null ? "active" : "quarantined",
    why,
    strength: 1,
    author,
  };
  if (twin === undefined || (why !== null && twin.id !== id)) return fresh;
  if (author !== CURATOR) return { ...fresh, id: twin.id, strength: twin.strength + 1 };

  const everywhere = paths.length === 0 || twin.paths.length === 0;
  return {
    ...twin,
    strength: twin.strength + 1,
    roles: [...new Set([...twin.roles, ...roles])],
    paths: everywhere ? [] : [...new Set([...twin.paths, ...paths])].slice(-10),
  };
}
