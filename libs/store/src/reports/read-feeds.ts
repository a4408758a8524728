import { Refusal, type LogStream, type RunEvent } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";
import { runNotFound } from "../runs/decide.ts";

/** The next few entries of something that grows. `ended`: nothing will ever follow them. */
export interface FeedPage<Data> {
  entries: { id: number; data: Data }[];
  ended: boolean;
}

const EVENTS_PER_READ = 500;
/** A chunk is at most 64K characters. */
const CHUNKS_PER_READ = 16;

// Each reads whether its source has ended in the same statement as the entries, so that the two agree.
const events = statement(`
  SELECT ended_at IS NOT NULL AS ended, ARRAY(
    SELECT jsonb_build_object('id', id, 'data', to_jsonb(events) - 'run_id') FROM events
    WHERE run_id = $1 AND id > $2 ORDER BY id LIMIT ${EVENTS_PER_READ}
  ) AS entries FROM runs WHERE id = $1`);

const output = statement(`
  SELECT state = 'ended' AS ended, ARRAY(
    SELECT jsonb_build_object('id', serial, 'data', text) FROM lane_output
    WHERE lane_id = $2 AND stream = $3 AND serial > $4 ORDER BY serial LIMIT ${CHUNKS_PER_READ}
  ) AS entries FROM lanes WHERE id = $2 AND run_id = $1`);

export async function readEvents(database: Database, run: string, after: number): Promise<FeedPage<RunEvent>> {
  const [page] = await database.rows<FeedPage<RunEvent>>(events, run, after);
  if (!page) throw runNotFound(run);
  const entries = page.entries.map(({ id, data }) => ({ id, data: { ...data, at: new Date(data.at).toISOString() } }));
  return { entries, ended: page.ended && entries.length < EVENTS_PER_READ };
}

export interface OutputAddress {
  run: string;
  lane: string;
  stream: LogStream;
}

export async function readOutput(
  database: Database,
  { run, lane, stream }: OutputAddress,
  after: number,
): Promise<FeedPage<string>> {
  const [page] = await database.rows<FeedPage<string>>(output, run, lane, stream, after);
  if (page) {
    const { entries, ended } = page;
    return { entries: withGapsMarked(entries, after), ended: ended && entries.length < CHUNKS_PER_READ };
  }
  throw new Refusal("not_found", {
    code: "lane.not_found",
    message: `Run ${run} has no lane ${JSON.stringify(lane)}.`,
    action: `List its lanes at /v1/runs/${run}/lanes.`,
  });
}

/** It counts only what the worker never sent, which after a gap is too little. */
const WORKERS_OWN_CUT = /^\n\[\.\.\. \d+ characters? cut \.\.\.\]\n/;

/** Chunks are numbered without a gap, so one shows where the middle of a long log has been dropped. */
function withGapsMarked(chunks: FeedPage<string>["entries"], after: number): FeedPage<string>["entries"] {
  return chunks.map(({ id, data }, index) => {
    const previous = chunks[index - 1]?.id ?? after;
    if (id === previous + 1) return { id, data };
    return { id, data: `\n[... output cut ...]\n${data.replace(WORKERS_OWN_CUT, "")}` };
  });
}
