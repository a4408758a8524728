import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";

/** Decodes UTF-8 across chunk borders. Invalid bytes become U+FFFD, and so does NUL, which Postgres refuses. */
export function readText(stream: Readable, onText: (text: string) => void): void {
  const decoder = new StringDecoder("utf8");
  const deliver = (text: string): void => {
    if (text !== "") onText(text.replaceAll("\0", "\uFFFD"));
  };
  stream.on("data", (chunk: Buffer) => deliver(decoder.write(chunk)));
  stream.on("end", () => deliver(decoder.end()));
}
