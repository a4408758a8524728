import type { z } from "zod";
import { formsOf, formsUnder, isMapping, type Shape, shapeOf, takes } from "./shape.ts";

/** A number or boolean with its spelling in the file, so that `1.10` stays `1.10` where text is expected. */
export class Unquoted {
  constructor(
    readonly value: number | boolean,
    readonly spelling: string,
  ) {}
}

function loosenScalar(value: unknown, spelling: string, forms: readonly Shape[]): unknown {
  const takesNumber = takes(forms, "number") || takes(forms, "integer");
  if (typeof value === "number" ? takesNumber : takes(forms, typeof value)) return value;
  if (takes(forms, "string")) return spelling;
  if (takesNumber && /^-?\d+(\.\d+)?$/.test(spelling)) return Number(spelling);
  if (takes(forms, "boolean") && /^(true|yes|on)$/i.test(spelling)) return true;
  if (takes(forms, "boolean") && /^(false|no|off)$/i.test(spelling)) return false;
  return value;
}

function loosenMapping(mapping: Record<string, unknown>, forms: readonly Shape[]): Record<string, unknown> {
  const entries: [string, unknown][] = [];
  for (const [key, value] of Object.entries(mapping)) {
    const under = formsUnder(forms, key);
    if (under.length === 0) entries.push([key, value]);
    else if (value !== null && value !== undefined) entries.push([key, loosenValue(value, under)]);
  }
  return Object.fromEntries(entries);
}

/** Follows the schema and not the input, so nesting in the input cannot take it deep. */
function loosenValue(value: unknown, forms: readonly Shape[]): unknown {
  if (takes(forms, "array") && (Array.isArray(value) || forms.length === 1)) {
    const itemForms = formsUnder(forms, 0);
    return (Array.isArray(value) ? value : [value]).map((item) => loosenValue(item, itemForms));
  }
  if (isMapping(value)) return loosenMapping(value, forms);
  if (value instanceof Unquoted) return loosenScalar(value.value, value.spelling, forms);
  const isScalar = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return isScalar ? loosenScalar(value, String(value), forms) : value;
}

/**
 * Turns what people write into what `schema` takes: an empty key is left out, one value becomes a list of one, and a
 * number or boolean becomes text, or the reverse. Whatever else is wrong stays, for the schema to report.
 */
export function loosen(schema: z.ZodType, raw: unknown): unknown {
  return loosenValue(raw, formsOf(shapeOf(schema)));
}
