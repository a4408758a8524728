import { availableMemoryBytes, freeDiskBytes, memoryLimitBytes } from "@laneway/process";

export const MIB = 1024 * 1024;

/** An agent CLI takes 200 to 1,100 MiB, and the tests that it runs take the rest. */
const SLOT_BYTES = 1024 * MIB;
const WORKER_BYTES = 256 * MIB;
const MOST_SLOTS = 64;

/** Slots are made only as lanes need them, so a large number costs nothing until a plan asks for it. */
export function slotsThatFit(limitBytes = memoryLimitBytes()): number {
  return Math.min(MOST_SLOTS, Math.max(1, Math.floor((limitBytes - WORKER_BYTES) / SLOT_BYTES)));
}

export interface Reserves {
  home: string;
  minFreeMemoryBytes: number;
  minFreeDiskBytes: number;
}

/** What is too low for another lane to start, if anything. */
export function shortage({ home, minFreeMemoryBytes, minFreeDiskBytes }: Reserves): "memory" | "disk" | null {
  if (availableMemoryBytes() < minFreeMemoryBytes) return "memory";
  return freeDiskBytes(home) < minFreeDiskBytes ? "disk" : null;
}
