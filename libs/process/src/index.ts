export { freeDiskBytes } from "./machine/disk.ts";
export { withMachineLock } from "./machine/lock.ts";
export { availableMemoryBytes, memoryKills, memoryLimitBytes, type SystemRoots } from "./machine/memory.ts";
export { type PortBlock, reservePorts, tryReservePorts } from "./machine/ports.ts";
export { type Listener, PrivateNetwork } from "./network/private-network.ts";
export { whyNoPrivateNetwork } from "./network/probe-network.ts";
export { HeadAndTail } from "./output/head-and-tail.ts";
export { Masker, type MaskingStream, MIN_SECRET_CHARS, spellings } from "./output/masker.ts";
export { readText } from "./output/read-text.ts";
export { type LineSplitter, splitLines } from "./output/split-lines.ts";
export type { Exit, ProcessSpec } from "./run/launch.ts";
export { type RunningProcess, startProcess } from "./run/start-process.ts";
export { endWatchdog } from "./run/watchdog.ts";
export { userCredentialPaths } from "./sandbox/credential-paths.ts";
export type { Confinement } from "./sandbox/access.ts";
export {
  openSandbox,
  protectionOf,
  PROTECTIONS,
  type Sandbox,
  type SandboxMode,
  SandboxUnavailable,
} from "./sandbox/open-sandbox.ts";
export { findProgram } from "./sandbox/needed-paths.ts";
