import { z } from "zod";
import { Draft } from "../../draft/draft.ts";
import { read, type Rule } from "../../draft/rule.ts";
import { directiveSchema } from "../../records/lesson.ts";
import { CURATOR, findNearDuplicate, learn } from "./learn.ts";

/** Curate lanes for one repository in 24 hours. */
const DAILY_QUOTA = 5;
const SMALLEST_BATCH = 3;
export const LARGEST_BATCH = 40;
const MOST_LESSONS_PER_BATCH = 10;

const curatedSchema = directiveSchema.extend({ findings: z.array(z.int()).min(1) });

export function* isQuotaLeft(): Rule<boolean> {
  return (yield* read((source) => source.curationsInLastDay())) < DAILY_QUOTA;
}

export function* isCurationDue(): Rule<boolean> {
  const batch = yield* read((source) => source.pastFindings(LARGEST_BATCH));
  return batch.length >= SMALLEST_BATCH && batch.some(({ seen }) => !seen) && (yield* isQuotaLeft());
}

/** Keeps each good item, whatever the others are like, and returns the mistakes in the rest. */
export function* keepLessons(draft: Draft, items: readonly unknown[]): Rule<string[]> {
  const known = new Map((yield* read((source) => source.lessons())).map((lesson) => [lesson.id, lesson]));
  const batch = (yield* read((source) => source.pastFindings(LARGEST_BATCH))).map(({ id }) => id);
  const { learning } = draft;
  learning.seen.push(...batch);

  const mistakes: string[] = [];
  for (const [index, item] of items.slice(0, MOST_LESSONS_PER_BATCH).entries()) {
    const parsed = curatedSchema.safeParse(item);
    if (!parsed.success) {
      mistakes.push(`${JSON.stringify(item).slice(0, 400)} (item ${index + 1}): ${z.prettifyError(parsed.error)}`);
      continue;
    }
    // A lesson needs a finding that has recurred: twice in this batch, or once more after it was learnt.
    const evidence = batch.filter((id) => parsed.data.findings.includes(id));
    if (evidence.length < (findNearDuplicate(parsed.data, [...known.values()]) ? 1 : 2)) continue;
    const lesson = learn(parsed.data, [...known.values()], CURATOR);
    known.set(lesson.id, lesson);
    learning.lessons.push(lesson);
    learning.used.push(...evidence);
  }
  return mistakes;
}
