const MAX_NAMED = 20;
const MAX_TITLE = 72;

export function named(names: readonly (string | number)[]): string {
  const shown = names.slice(0, MAX_NAMED).join(", ");
  return names.length > MAX_NAMED ? `${shown} and ${names.length - MAX_NAMED} more` : shown;
}

export function paragraphs(...parts: (string | undefined)[]): string {
  return parts.flatMap((part) => part?.trim() || []).join("\n\n");
}

export function headed(heading: string, text: string | undefined): string {
  return text?.trim() ? `${heading}:\n${text}` : "";
}

/** The start of a description, short enough for a commit's subject. */
export function titleFrom(text: string): string {
  const [line = ""] = text.trim().split("\n", 1);
  const characters = Array.from(line.slice(0, 4 * MAX_TITLE));
  if (characters.length <= MAX_TITLE) return line.trim();
  const start = characters.slice(0, MAX_TITLE - 1).join("");
  return `${start.replace(/\s+\S{0,24}$/, "")}…`;
}
