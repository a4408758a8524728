import type { z } from "zod";
import { nearest } from "./nearest.ts";
import { nameOf, type Problem } from "./problem.ts";
import { formsOf, formsUnder, isMapping, type Shape, shapeOf } from "./shape.ts";
import { quoted } from "./text.ts";

type Issue = z.core.$ZodIssue;
type Path = Problem["path"];

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping of keys to values",
  record: "a mapping of keys to values",
};

/** A value under one of these keys may be a credential, and is never repeated. */
const PRIVATE_KEYS = new Set<unknown>(["repo", "env", "secrets"]);

function sizeRule(origin: string, bound: string): string {
  if (origin === "array") return `must list ${bound}`;
  return origin === "string" ? `must be ${bound} characters long` : `must be ${bound}`;
}

/** Zod's own rules, worded like the schema's. */
export function wordRule(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be ${issue.values.map(String).join(" or ")}`;
    case "too_small":
      return sizeRule(issue.origin, `${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`);
    case "too_big":
      return sizeRule(issue.origin, `${issue.inclusive ? "at most" : "less than"} ${issue.maximum}`);
    default:
      return undefined;
  }
}

function valueAt(document: unknown, path: Path): unknown {
  return path.reduce<unknown>((value, step) => (value as Record<string | number, unknown> | null)?.[step], document);
}

function show(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (Array.isArray(value)) return value.length === 0 ? "an empty list" : `a list of ${value.length}`;
  if (value === null) return "empty";
  return typeof value === "object" ? "a mapping" : JSON.stringify(value);
}

function unknownKey(key: string, path: Path, forms: readonly Shape[]): Problem {
  const known = [...new Set(forms.flatMap((form) => Object.keys(form.properties ?? {})))];
  const match = nearest(key, known);
  return {
    path: [...path, key],
    message: `${nameOf(path)} has an unknown key ${quoted(key)}`,
    fix: match ? `Did you mean ${match}?` : `Remove it, or use one of ${known.join(", ")}.`,
  };
}

function missingKey(path: Path, [form]: readonly Shape[]): Problem {
  const inside = form?.required ? `, with ${form.required.join(" and ")} under it` : "";
  return { path, message: `${nameOf(path)} is missing`, fix: `Add ${path.at(-1)}${inside}.` };
}

function brokenRule(path: Path, value: unknown, rule: string): Problem {
  const isPrivate = path.some((step) => PRIVATE_KEYS.has(step));
  const message = `${nameOf(path)} ${isPrivate ? "is not valid" : `cannot be ${show(value)}`}`;
  const readAsYaml = rule === "must be text" && (isMapping(value) || Array.isArray(value));
  const hint = readAsYaml ? " Put it in quotes if it starts with a bracket or holds a colon." : "";
  return { path, message, fix: `${rule.startsWith("must") ? "It " : ""}${rule}.${hint}` };
}

/** Of the forms that a union allows, the issues of the one that the value comes closest to. */
function closestForm(forms: readonly Issue[][], value: unknown): Issue[] | undefined {
  const isOtherKind = ({ path, code }: Issue): boolean =>
    path.length === 0 && (code === "invalid_type" || (code === "invalid_value" && typeof value !== "string"));
  // A key that a form does not know says more about what was meant than a mistake under one that it does.
  const distance = (issues: readonly Issue[]): number =>
    issues.reduce((sum, issue) => sum + (issue.code === "unrecognized_keys" ? 10 * issue.keys.length : 1), 0);
  return forms.filter((issues) => !issues.some(isOtherKind)).toSorted((a, b) => distance(a) - distance(b))[0];
}

export function schemaProblems(schema: z.ZodType, document: unknown, issues: readonly Issue[]): Problem[] {
  const explain = (issue: Issue, parent: Path): Problem[] => {
    const path = [...parent, ...(issue.path as Path)];
    const forms = path.reduce<Shape[]>(formsUnder, formsOf(shapeOf(schema)));
    const value = valueAt(document, path);
    if (value === undefined && path.length > 0) return [missingKey(path, forms)];
    switch (issue.code) {
      case "unrecognized_keys":
        return issue.keys.map((key) => unknownKey(key, path, forms));
      case "invalid_key":
        return [
          { path, message: `${nameOf(path)} has a name that is not allowed`, fix: `It ${issue.issues[0]?.message}.` },
        ];
      case "invalid_union": {
        if (isMapping(value)) {
          // Until a misspelt key is mended, there is no telling which form was meant.
          const strange = Object.keys(value).filter((key) => formsUnder(forms, key).length === 0);
          const namesNoForm = !forms.some(({ required }) => required?.every((key) => key in value));
          if (namesNoForm && strange.length > 0) return strange.map((key) => unknownKey(key, path, forms));
        }
        const closest = closestForm(issue.errors, value);
        if (closest) return closest.flatMap((each) => explain(each, path));
        const rules = new Set(issue.errors.flat().map(({ message }) => message.replace(/^must be /, "")));
        return [brokenRule(path, value, rules.size > 0 ? `must be ${[...rules].join(", or ")}` : issue.message)];
      }
      default:
        return [brokenRule(path, value, issue.message)];
    }
  };
  return issues.flatMap((issue) => explain(issue, []));
}
