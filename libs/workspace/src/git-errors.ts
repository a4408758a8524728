export class GitError extends Error {
  override readonly name = "GitError";
}

/** Laneway itself ended the call, so the error says nothing about the repository. */
export class GitInterrupted extends GitError {
  constructor(
    message: string,
    readonly why: "stopped" | "timeout",
  ) {
    super(message);
  }
}
