interface Group {
  open: number;
  commas: number[];
  close: number;
}

/** The last `{a,b}` to close, which is inside no other. Braces without a comma or a partner are plain characters. */
function outermostGroup(entry: string): Group | null {
  const opened: Omit<Group, "close">[] = [];
  let last: Group | null = null;
  for (let at = 0; at < entry.length; at++) {
    if (entry[at] === "{") opened.push({ open: at, commas: [] });
    else if (entry[at] === ",") opened.at(-1)?.commas.push(at);
    else if (entry[at] === "}") {
      const group = opened.pop();
      if (group?.commas.length) last = { ...group, close: at };
    }
  }
  return last;
}

/** The distinct entries that `entry` stands for. Past `limit` it gives up, and returns more than `limit` of them. */
export function expandBraces(entry: string, limit = Infinity): string[] {
  if (!entry.includes("{")) return [entry];
  let entries = [entry];
  for (let expanded = true; expanded;) {
    expanded = false;
    const next = new Set<string>();
    for (const each of entries) {
      const group = outermostGroup(each);
      if (group) expanded = true;
      for (const choice of group ? choicesOf(each, group) : [each]) next.add(choice);
      if (next.size > limit) return [...next];
    }
    entries = [...next];
  }
  return entries;
}

function choicesOf(entry: string, { open, commas, close }: Group): string[] {
  const ends = [...commas, close];
  return [open, ...commas].map(
    (start, index) => entry.slice(0, open) + entry.slice(start + 1, ends[index]) + entry.slice(close + 1),
  );
}
