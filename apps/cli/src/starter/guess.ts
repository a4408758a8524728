/** A command, and the evidence for it. */
export interface Guess {
  run: string;
  because: string;
}

/** How a repository is installed, formatted and tested. */
export interface Toolchain {
  setup: Guess[];
  /** The files on which the set-up's result depends. */
  inputs: string[];
  /** All that the set-up adds. Only then can lanes share one install. */
  keep: string[];
  env: Record<string, string>;
  fix: Guess[];
  checks: Guess[];
  /** What was seen and not used, and why. */
  notes: string[];
}

export function combined(parts: readonly Partial<Toolchain>[]): Toolchain {
  return {
    setup: parts.flatMap(({ setup = [] }) => setup),
    inputs: [...new Set(parts.flatMap(({ inputs = [] }) => inputs))],
    keep: [...new Set(parts.flatMap(({ keep = [] }) => keep))],
    env: Object.fromEntries(parts.flatMap(({ env = {} }) => Object.entries(env))),
    fix: parts.flatMap(({ fix = [] }) => fix),
    checks: parts.flatMap(({ checks = [] }) => checks),
    notes: parts.flatMap(({ notes = [] }) => notes),
  };
}
