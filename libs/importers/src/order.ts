import { cannotImport, type Item, type Source } from "./backlog.ts";
import { idOf, type Outline } from "./outline.ts";
import { named } from "./wording.ts";

/** Two large phases in a row multiply into more than a plan can hold. */
const MAX_DEPENDENCIES = 500_000;

/** For each item, those of the stage before its own. */
function earlierStages(kept: readonly Item[]): Map<Item, readonly Item[]> {
  const earlier = new Map<Item, readonly Item[]>();
  let [before, current]: [Item[], Item[]] = [[], []];
  for (const item of kept) {
    if (item.stage !== current[0]?.stage) [before, current] = [current, []];
    current.push(item);
    earlier.set(item, before);
  }
  return earlier;
}

/** What the item and its parents say that they wait for. An id that names nothing is passed on as it is. */
function declared(item: Item, outline: Outline): (Item | string)[] {
  return outline.lineOf(item).flatMap((holder) =>
    holder.dependsOn.flatMap((id): (Item | string)[] => {
      const other = outline.find(id);
      if (!other) return [id];
      // People also write a wait between a parent and its own child, and mean no more than that it is the parent.
      const isKin = outline.lineOf(holder).includes(other) || outline.lineOf(other).includes(holder);
      return isKin && other !== holder ? [] : outline.leavesOf(other);
    }),
  );
}

/** The ids that each kept item waits for. What was left out holds nothing back. */
export function dependenciesOf(kept: readonly Item[], outline: Outline, source: Source): Map<Item, string[]> {
  const [isKept, earlier] = [new Set(kept), earlierStages(kept)];
  const dependencies = new Map<Item, string[]>();
  const unmet: string[] = [];
  let count = 0;
  for (const item of kept) {
    const ids = new Set(earlier.get(item)?.map(idOf));
    for (const other of new Set(declared(item, outline))) {
      if (typeof other === "string") ids.add(other);
      else if (isKept.has(other)) ids.add(other.id);
      else if (other.progress === "shelved") unmet.push(`${item.id} without ${other.id}`);
    }
    dependencies.set(item, [...ids]);
    count += ids.size;
    if (count > MAX_DEPENDENCIES) {
      throw cannotImport(`${source.name}: there are more than ${MAX_DEPENDENCIES} dependencies.`, "Split the file.");
    }
  }
  if (unmet.length > 0) source.note(`These will run without a deferred or cancelled dependency: ${named(unmet)}.`);
  return dependencies;
}
