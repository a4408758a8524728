export type Part = string | false | null | undefined;

export function paragraphs(...parts: Part[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Empty when it has no content. */
export function section(heading: string, ...parts: Part[]): string {
  const body = paragraphs(...parts);
  return body && `## ${heading}\n\n${body}`;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n");
}

/** Marks text as data. The fence is longer than any run of backticks inside it, so the text cannot close it. */
export function fenced(text: string, language = "text"): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}
