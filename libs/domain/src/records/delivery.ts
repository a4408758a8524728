/** What a run's forge has been told, and has yet to be told. A run that has nothing to tell has no delivery. */
export interface Delivery {
  readonly runId: string;
  /** Another lane is needed. */
  readonly isOwed: boolean;
  /** A lane has been claimed, so the forge may be showing this run. */
  readonly hasBegun: boolean;
  /** Tasks whose status comments are out of date, and those that the claimed lane has taken. */
  readonly due: readonly string[];
  readonly sending: readonly string[];
  /** A digest of what the pull request shows, which changes whenever that has to. Null while none is called for. */
  readonly standing: string | null;
  /** Its address, once a lane has opened or found it. */
  readonly pullRequest: string | null;
}
