import { cutPatch, sinceRoundStream } from "@laneway/domain";
import { countsOfFiles, patchOf } from "@laneway/workspace";
import type { LaneContext } from "./lane.ts";
import { HEAD_CHARS, OutputStream } from "./lease/output-stream.ts";

// The gateway runs no git, so what it shows of a change has to be stored.

/** It has to fit one message, so that it replaces the one before in one step. */
const CHECKPOINT_DIFF_BYTES = 128 * 1024;
/** Several times what is stored is read, in order to find the small files that follow a large one. */
const READ_PER_STORED = 8;

/** For the change that the lane ends with. */
export async function storeDiff(lane: LaneContext, from: string, to: string): Promise<void> {
  if (from !== to) lane.diff.write(await patchToShow(lane, from, to, HEAD_CHARS));
}

/** For what the lane's work differs by from that of an earlier round. */
export async function storeDiffSince(lane: LaneContext, round: number, from: string, to: string): Promise<void> {
  const stream = new OutputStream(lane.lease, sinceRoundStream(round), lane.masker);
  stream.write(await patchToShow(lane, from, to, HEAD_CHARS));
  await stream.close();
}

/** It is shown while the lane runs, and afterwards if its worker is lost. */
export async function storeCheckpointDiff(lane: LaneContext, from: string, to: string): Promise<void> {
  const text = await patchToShow(lane, from, to, CHECKPOINT_DIFF_BYTES);
  await lane.lease.ask("log", { stream: "checkpoint", serial: 1, text });
}

async function patchToShow({ mirror, masker }: LaneContext, from: string, to: string, size: number): Promise<string> {
  const { text, cut } = await patchOf(mirror, from, to, READ_PER_STORED * size);
  const patch = masker.mask(text);
  if (!cut && patch.length <= size) return patch || "\n";
  const files = masker.maskValue(await countsOfFiles(mirror, from, to));
  return cutPatch(patch, files, size, `See all of it with: git diff ${from} ${to}`);
}
