import { constants } from "node:fs";
import { open } from "node:fs/promises";

/** A result travels in one NATS message, with room to spare. */
export const MAX_RESULT_BYTES = 512 * 1024;

export type ResultFile = { value: unknown } | { problem: string };

/** `value` is undefined when there is no file. The agent chose what is there, so a link or a pipe is not followed. */
export async function readResultFile(path: string): Promise<ResultFile> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(
    (error: NodeJS.ErrnoException) => error,
  );
  if (file instanceof Error)
    return file.code === "ENOENT" ? { value: undefined } : { problem: `cannot be read (${file.code})` };
  try {
    const stats = await file.stat();
    if (!stats.isFile()) return { problem: "is not a regular file" };
    if (stats.size > MAX_RESULT_BYTES) return { problem: `is larger than ${MAX_RESULT_BYTES / 1024} KiB` };
    return parseResult((await file.readFile("utf8")).trim());
  } finally {
    await file.close();
  }
}

function parseResult(text: string): ResultFile {
  try {
    return { value: text === "" ? undefined : JSON.parse(text) };
  } catch {
    // The parser's message quotes a piece of the text, which may be a piece of a secret.
    return { problem: "is not valid JSON" };
  }
}
