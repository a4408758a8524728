import type { ChildProcess } from "node:child_process";
import type { PrivateNetwork } from "../network/private-network.ts";
import type { Confinement } from "../sandbox/access.ts";
import type { Sandbox } from "../sandbox/open-sandbox.ts";

export type ProcessSpec = {
  argv: readonly string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Readonly<Record<string, string>>;
  signal: AbortSignal;
  sandbox: Sandbox;
  /** Enforced only by a sandbox. */
  confinement: Confinement;
  /** Needs a sandbox. Without one of these, the program has the machine's network. */
  network?: PrivateNetwork | undefined;
  /** The time between SIGTERM and SIGKILL. */
  graceMs?: number;
};

export type Exit =
  | { kind: "exited"; code: number }
  | { kind: "killed"; signal: string }
  | { kind: "stopped" }
  | { kind: "unspawnable"; permanent: boolean; message: string };

/** A child's three standard streams. */
export type Stdio = readonly (number | "pipe")[];

/** One way to run a program: what differs with and without a sandbox. */
export type LaunchedProcess = {
  /** Leads a session of its own. */
  child: ChildProcess;
  terminate(): void;
  kill(): void;
  /** Whether anything that the program has started is still running. */
  hasDescendants(): boolean;
  /** Called once the child has exited. Resolves when its descendants are dead too. */
  sweep(): Promise<void>;
  /** Called once the output has ended, with the child's own exit and the start of its standard error. */
  explain(exit: Exit, stderr: string): Exit;
};
