/* oxlint-disable no-control-regex -- finding control characters is this file's job */

/** Colours and cursor movement; then titles, links and the like, up to their terminator; then two-byte escapes. */
const SEQUENCES = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-Z\\^-~]/g;

/** Every control character but tab and newline, and the marks that reorder text. */
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text from an agent or a user, with nothing left in it that a terminal would obey. */
export function plainText(text: string): string {
  return text
    .replace(SEQUENCES, "")
    .replace(/\r(?=[^\r\n])/g, "\n")
    .replace(CONTROLS, "");
}

export function plainLine(text: string): string {
  return plainText(text).replace(/\s+/g, " ").trim();
}

/** For text in which nothing may be hidden: each control character is spelt out, as JSON would spell it. */
export function spellControls(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
