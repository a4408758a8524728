export const EXIT = {
  done: 0,
  /** The run needs a person, or was cancelled. */
  unfinished: 1,
  badInput: 2,
  environment: 3,
  /** A second Ctrl-C, as a shell reports one. */
  abandoned: 130,
} as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];
