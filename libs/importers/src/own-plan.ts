const MARKDOWN_NAME = /\.(?:md|markdown|mdx)$/i;

export function isMarkdownName(name: string): boolean {
  return MARKDOWN_NAME.test(name);
}

/** Whether the text has a key that only a Laneway plan has. In a Markdown file, "Tasks:" or "Goal:" is prose. */
export function hasPlanKey(text: string, name: string): boolean {
  const key = isMarkdownName(name)
    ? /^(?:tasks|goal|agents):|"(?:tasks|goal|agents)"[ \t]*:/m
    : /(?:^|[{,])[ \t]*["']?(?:tasks|goal|agents)["']?[ \t]*:/im;
  return key.test(text);
}
