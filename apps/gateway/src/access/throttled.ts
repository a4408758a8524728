import { Refusal, type RefusalText } from "@laneway/domain";

/** A refusal that time mends. Its reply has a `Retry-After` header. */
export class Throttled extends Refusal {
  readonly retryAfterSeconds: number;

  constructor(reason: RefusalText, retryAfterMs: number) {
    super("throttled", reason);
    this.retryAfterSeconds = Math.max(1, Math.ceil(retryAfterMs / 1000));
  }
}
