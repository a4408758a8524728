import { writtenPlanSchema } from "./schema.ts";
import { formsOf, type Shape, shapeOf, takes, withSharedFallbacks } from "./shape.ts";

function widenInside(form: Shape): Shape {
  const { properties, additionalProperties, items, required } = form;
  const wider = { ...form };
  if (items) wider.items = widen(items, false);
  if (typeof additionalProperties === "object") wider.additionalProperties = widen(additionalProperties, true);
  if (properties) {
    const entries = Object.entries(properties).map(([key, shape]) => [key, widen(shape, !required?.includes(key))]);
    wider.properties = Object.fromEntries(entries);
  }
  return wider;
}

/** The same allowances that `loosen` makes, so that an editor does not mark a plan that Laneway reads. */
function widen(shape: Shape, mayBeEmpty: boolean): Shape {
  const { description, ...bare } = shape;
  const forms = formsOf(bare).map(widenInside);
  const single = forms.length === 1 ? forms[0]?.items : undefined;
  if (single) forms.push(...formsOf(single));
  else if (
    takes(
      forms.filter((form) => !("enum" in form || "const" in form)),
      "string",
    )
  ) {
    forms.push({ type: "number" }, { type: "boolean" });
  }
  if (mayBeEmpty) forms.push({ type: "null" });
  return forms.length === 1 ? { description, ...forms[0] } : { description, anyOf: forms };
}

/** The JSON Schema that is published for editors. */
export function editorSchema(): object {
  return withSharedFallbacks({ title: "Laneway plan", ...widenInside(shapeOf(writtenPlanSchema)) });
}
