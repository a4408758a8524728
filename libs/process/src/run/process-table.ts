import { closeSync, openSync, readdirSync, readSync } from "node:fs";

export type ProcessEntry = {
  pid: number;
  parent: number;
  group: number;
  session: number;
  /** Clock ticks since boot. With the pid, it names one process for good. */
  started: number;
  alive: boolean;
  hasEmptyEnvironment: boolean;
};

// Reads are synchronous: /proc is memory, and a trip through the thread pool costs more than the read.
const buffer = Buffer.alloc(2048);

/** A /proc that belongs to another pid namespace counts as none: its numbers would name the wrong processes. */
export const HAS_PROC = readStat("self")?.startsWith(`${process.pid} `) ?? false;

/** Undefined where the process is gone, or the system has no /proc. */
export function readProcess(pid: number): ProcessEntry | undefined {
  const line = HAS_PROC && readStat(pid);
  if (!line) return undefined;
  // The name in brackets may hold anything. Fields are numbered as in proc(5).
  const fields = line.slice(line.lastIndexOf(")") + 2).split(" ");
  const field = (number: number): number => Number(fields[number - 3]);
  return {
    pid,
    parent: field(4),
    group: field(5),
    session: field(6),
    started: field(22),
    // A process whose first thread has ended shows as a zombie while its other threads run.
    alive: (fields[0] !== "Z" && fields[0] !== "X") || field(20) > 1,
    hasEmptyEnvironment: field(51) !== 0 && field(50) === field(51),
  };
}

export function listPids(): number[] {
  try {
    return HAS_PROC ? readdirSync("/proc").map(Number).filter(Number.isInteger) : [];
  } catch {
    return [];
  }
}

/** A negative target is a process group. False if it is gone, or not ours to signal. */
export function sendSignal(target: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

function readStat(pid: number | "self"): string | undefined {
  let fd: number | undefined;
  try {
    fd = openSync(`/proc/${pid}/stat`, "r");
    return buffer.toString("latin1", 0, readSync(fd, buffer));
  } catch {
    return undefined;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
