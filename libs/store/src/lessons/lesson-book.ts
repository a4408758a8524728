import {
  learn,
  Refusal,
  type Directive,
  type Learning,
  type Lesson,
  type PastFinding,
  type Run,
} from "@laneway/domain";
import { statement, type Database, type Sql } from "../connection/database.ts";
import { lessonEntity } from "../schema/entities.ts";
import { toJsonb, upsertSql } from "../schema/row-sql.ts";

const LESSON = "id, kind, text, roles, paths, state, why, strength, author";
/** Past this many, the weakest lessons of a repository are neither used nor listed. */
const MOST_LESSONS = 1000;

const lessons = statement(
  `SELECT ${LESSON} FROM lessons WHERE repo_identity = $1 ORDER BY strength DESC, id LIMIT ${MOST_LESSONS}`,
);
const findings = statement(
  "SELECT id, message, file, seen FROM past_findings WHERE repo_identity = $1 ORDER BY id DESC LIMIT $2",
);
const curations = statement(`
  SELECT count(*)::integer FROM lanes JOIN runs ON runs.id = run_id
  WHERE kind = 'curate' AND opened_at > clock_timestamp() - interval '1 day' AND repo_identity = $1`);

const upsert = statement(upsertSql(lessonEntity, "$1"));
const updateFindings = statement(`
  WITH used AS (DELETE FROM past_findings WHERE id = ANY($4)),
    seen AS (UPDATE past_findings SET seen = true WHERE id = ANY($5) AND id <> ALL($4))
  INSERT INTO past_findings (run_id, repo_identity, message, file)
  SELECT $1, $2, message, file FROM jsonb_to_recordset($3) AS given(message text, file text)`);
const retire = statement(
  `UPDATE lessons SET state = 'retired' WHERE repo_identity = $1 AND id = $2 RETURNING ${LESSON}`,
);

export function listLessons(sql: Sql, repoIdentity: string): Promise<Lesson[]> {
  return sql.rows(lessons, repoIdentity);
}

export function listPastFindings(sql: Sql, repoIdentity: string, limit: number): Promise<PastFinding[]> {
  return sql.rows(findings, repoIdentity, limit);
}

export async function countCurations(sql: Sql, repoIdentity: string): Promise<number> {
  return (await sql.rows<{ count: number }>(curations, repoIdentity))[0]?.count ?? 0;
}

export async function saveLearning(sql: Sql, { id, repoIdentity }: Run, learning: Learning): Promise<void> {
  for (const lesson of learning.lessons) await sql.rows(upsert, toJsonb([{ ...lesson, repoIdentity }]));
  if (learning.findings.length + learning.seen.length === 0) return;
  await sql.rows(updateFindings, id, repoIdentity, toJsonb(learning.findings), learning.used, learning.seen);
}

export function addLesson(
  database: Database,
  repoIdentity: string,
  directive: Directive,
  author: string,
): Promise<Lesson> {
  return database.transaction(async (transaction) => {
    const lesson = learn(directive, await listLessons(transaction, repoIdentity), author);
    await transaction.rows(upsert, toJsonb([{ ...lesson, repoIdentity }]));
    return lesson;
  });
}

export async function retireLesson(sql: Sql, repoIdentity: string, id: string): Promise<Lesson> {
  const [lesson] = await sql.rows<Lesson>(retire, repoIdentity, id);
  if (lesson) return lesson;
  const message = `The repository has no lesson ${JSON.stringify(id)}.`;
  throw new Refusal("not_found", { code: "lesson.not_found", message, action: "List them with: laneway lessons" });
}
