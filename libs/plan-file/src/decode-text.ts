import { Refusal } from "@laneway/domain";
import Encoding from "encoding-japanese";

/** From the detector's names to those of `TextDecoder`. What is not UTF-16 must be UTF-8. */
const UTF_16: Record<string, string> = { UTF16LE: "utf-16le", UTF16BE: "utf-16be" };
/** The detector goes by the BOM or the first zero byte. A short sample keeps it from a stray NUL further on. */
const SAMPLE_BYTES = 32;

/** Bytes that are not text. Guessing a code page instead would change paths and prompts unnoticed. */
export class NotText extends Refusal {
  constructor(readonly line: number) {
    super("invalid", {
      code: "plan.invalid",
      message: `Line ${line} is neither UTF-8 nor UTF-16 text.`,
      action: "Save the file as UTF-8.",
    });
  }
}

/** UTF-8 or UTF-16, with or without a BOM, as text whose lines end in `\n`. */
export function decodeText(bytes: Uint8Array): string {
  const detected = Encoding.detect(bytes.subarray(0, SAMPLE_BYTES), ["UTF16LE", "UTF16BE"]);
  const encoding = detected ? UTF_16[detected] : "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
  } catch {
    const [readable = ""] = new TextDecoder(encoding).decode(bytes).split("\ufffd", 1);
    throw new NotText(readable.split("\n").length);
  }
}
