import { Refusal } from "@laneway/domain";

/** Without a BOM, UTF-16 shows in the zero bytes that it puts beside ASCII characters. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const start = bytes.subarray(0, 512);
  const zerosAt = (parity: number): number => start.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zerosAt(1) > start.length / 8) return "utf-16le";
  return zerosAt(0) > start.length / 8 ? "utf-16be" : "utf-8";
}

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
  const encoding = encodingOf(bytes);
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
  } catch {
    const [readable = ""] = new TextDecoder(encoding).decode(bytes).split("\ufffd", 1);
    throw new NotText(readable.split("\n").length);
  }
}
