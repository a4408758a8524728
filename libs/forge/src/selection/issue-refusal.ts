import { Refusal, type RefusalKind, type RefusalText } from "@laneway/domain";

/** A selection cannot be built for the sake of these issues. A command gives up over it, and a watch holds just them. */
export class IssueRefusal extends Refusal {
  constructor(
    readonly issues: readonly number[],
    kind: RefusalKind,
    reason: RefusalText,
  ) {
    super(kind, reason);
  }
}
