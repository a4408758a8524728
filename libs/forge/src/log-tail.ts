import { stripVTControlCharacters } from "node:util";

const KEPT_CHARS = 64 * 1024;
/** Both forges' runners put the time before each line. */
const TIME = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /gm;

/** The end of a job's log, which may be far too long to hold whole. */
export async function logTail(body: ReadableStream<Uint8Array> | null): Promise<string> {
  let tail = "";
  for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) tail = (tail + text).slice(-KEPT_CHARS);
  const log = stripVTControlCharacters(tail).replaceAll(TIME, "").replaceAll("\r\n", "\n");
  // What a runner prints after the step that failed is only its own tidying up.
  const lastError = log.lastIndexOf("##[error]");
  const end = lastError < 0 ? -1 : log.indexOf("\n", lastError);
  return (end < 0 ? log : log.slice(0, end)).trim();
}
