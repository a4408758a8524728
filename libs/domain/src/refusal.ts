/** What is at fault. The gateway turns this into an HTTP status, and the CLI into an exit status. */
export type RefusalKind =
  | "invalid"
  | "too_large"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "throttled"
  | "unavailable";

/** What was refused, and what a person can do about it. */
export interface RefusalText {
  code: string;
  message: string;
  action: string;
}

/** An error that is meant for a person. Any other error is a bug. */
export class Refusal extends Error {
  readonly kind: RefusalKind;
  readonly code: string;
  readonly action: string;

  constructor(kind: RefusalKind, { code, message, action }: RefusalText) {
    super(message);
    this.name = "Refusal";
    this.kind = kind;
    this.code = code;
    this.action = action;
  }

  get reason(): RefusalText {
    return { code: this.code, message: this.message, action: this.action };
  }
}
