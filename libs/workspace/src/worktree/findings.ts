/** A change on disk that a snapshot has left out, because it cannot be committed as it is. */
export interface HeldBack {
  path: string;
  /** Completes a sentence whose subject is the path, and says what to do about it. */
  reason: string;
  /** Differs between two snapshots if the path has been changed in between. */
  fingerprint: string;
}

export interface LargeFile {
  path: string;
  bytes: number;
}

export interface Snapshot {
  /** Safe to push: a path that is held back is as it was before. */
  tree: string;
  heldBack: HeldBack[];
  /** Those that have been added or changed since the checkout, and are not in LFS. */
  largeFiles: LargeFile[];
}

/** Something that the user's clone would have, and that a checkout had to go without. */
export interface CheckoutWarning {
  code: "submodule.missing" | "lfs.missing" | "filter.failed";
  message: string;
}
