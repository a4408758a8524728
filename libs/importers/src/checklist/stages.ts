import { z } from "zod";
import type { Source } from "../backlog.ts";
import type { Line } from "../markdown.ts";
import { idField, jsonOrUndefined, listOf, record } from "../records.ts";
import type { Step } from "./steps.ts";

const PARALLEL_MARK = /^(?:\(P\)|\[P\])\s+/i;
const graphSchema = record({ waves: z.array(record({ tasks: listOf(idField) })).min(1) });

export function withoutParallelMark(text: string): string {
  return text.replace(PARALLEL_MARK, "");
}

/** Steps go in turn. Neighbours that are marked `(P)` and are parts of the same thing share a stage. */
function inTurn(steps: readonly Step[]): Map<Step, number> {
  const stages = new Map<Step, number>();
  let stage = 0;
  for (const [at, step] of steps.entries()) {
    const before = steps[at - 1];
    const overlaps =
      before !== undefined &&
      [before, step].every(({ text }) => PARALLEL_MARK.test(text)) &&
      before.parent === step.parent &&
      before.box.place.at(-1) === step.box.place.at(-1);
    if (!overlaps) stage += 1;
    stages.set(step, stage);
  }
  return stages;
}

/** The waves of the JSON block under Kiro's "Task Dependency Graph", each a list of task numbers. */
function wavesIn(lines: readonly Line[]): string[][] | undefined {
  const code = lines.map(({ isCode, text }) => (isCode ? text : "```")).join("\n");
  const blocks = code.split(/^\s*(?:```|~~~).*$/m).filter((block) => block.includes('"waves"'));
  const graph = blocks.map((block) => graphSchema.safeParse(jsonOrUndefined(block)).data).find(Boolean);
  return graph?.waves.map(({ tasks }) => tasks);
}

/**
 * A graph leaves out some steps, such as checkpoints. Each gets a stage of its own between two waves: after those of
 * the steps above it in the file, but before its own subtasks.
 */
function inWaves(steps: readonly Step[], waveOf: ReadonlyMap<string, number>): Map<Step, number> {
  const firstSubtaskWave = new Map<Step, number>();
  for (const { id, parent } of steps) {
    const wave = waveOf.get(id) ?? Infinity;
    if (parent) firstSubtaskWave.set(parent, Math.min(wave, firstSubtaskWave.get(parent) ?? Infinity));
  }
  const stages = new Map<Step, number>();
  let latestWave = -1;
  for (const [at, step] of steps.entries()) {
    const wave = waveOf.get(step.id);
    latestWave = Math.max(latestWave, wave ?? -1);
    const waveBefore = Math.min(latestWave, (firstSubtaskWave.get(step) ?? Infinity) - 1);
    const placeInFile = (at + 1) / (steps.length + 1);
    stages.set(step, wave ?? waveBefore + placeInFile);
  }
  return stages;
}

/** Each step's stage. Lower stages go first, and the steps of one stage may overlap. */
export function stagesOf(steps: readonly Step[], lines: readonly Line[], { note }: Source): Map<Step, number> {
  const waves = wavesIn(lines) ?? [];
  const waveOf = new Map(waves.flatMap((numbers, wave) => numbers.map((number) => [number, wave] as const)));
  if (!steps.some(({ id }) => waveOf.has(id))) return inTurn(steps);
  note(`The order is that of the file's dependency graph, which has ${waves.length} waves.`);
  return inWaves(steps, waveOf);
}
