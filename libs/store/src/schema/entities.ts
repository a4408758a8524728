import type { Lane, Lesson, Run, RunEvent, Task } from "@laneway/domain";
import { EntitySchema, type EntitySchemaColumnOptions } from "typeorm";

type SqlType = "text" | "integer" | "boolean" | "timestamptz" | "jsonb" | "text[]";
/** A trailing `?` marks a column that may be null. */
type Columns<Row> = { [Field in keyof Row]-?: null extends Row[Field] ? `${SqlType}?` : SqlType };

function snakeCase(field: string): string {
  return field.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** An entity with one column for each field of a domain record. The compiler refuses one that is left out. */
export function entity<Row extends object>(table: string, key: (keyof Row)[], columns: Columns<Row>): EntitySchema<Row> {
  const options = Object.entries<string>(columns).map(([field, type]): [string, EntitySchemaColumnOptions] => [
    field,
    {
      name: snakeCase(field),
      type: type.replace(/\W+$/, "") as Exclude<SqlType, "text[]">,
      array: type.includes("[]"),
      nullable: type.endsWith("?"),
      primary: key.includes(field as keyof Row),
    },
  ]);
  return new EntitySchema<Row>({ name: table, tableName: table, columns: Object.fromEntries(options) as object });
}

export const runEntity = entity<Run>("runs", ["id"], {
  id: "text",
  repo: "text",
  repoIdentity: "text",
  target: "text",
  pool: "text",
  submittedBy: "text",
  settings: "jsonb",
  priority: "integer",
  state: "text",
  reason: "jsonb?",
  halt: "jsonb?",
  planDigest: "text",
  approvedDigest: "text?",
  approvalDue: "boolean",
  makesChanges: "boolean",
  base: "text?",
  baseCommit: "text?",
  head: "text?",
  prepared: "boolean",
  gateLane: "text?",
  gateDeferrals: "integer",
  gateClosed: "boolean",
  landingQueue: "text[]",
  candidate: "jsonb?",
  landings: "integer",
  duty: "jsonb?",
  round: "integer",
  feedback: "jsonb",
  finalRefines: "integer",
  finalAccepted: "boolean",
  curated: "boolean",
  syncing: "jsonb",
  publishing: "jsonb",
  tally: "jsonb",
  streaks: "jsonb",
  usage: "jsonb",
  plannedTasks: "integer",
  lanesSpent: "integer",
  lanesOpened: "integer",
  lanesRunning: "integer",
  lastEvent: "integer",
  createdAt: "timestamptz",
  lastClaimAt: "timestamptz?",
  endedAt: "timestamptz?",
});

export const taskEntity = entity<Task>("tasks", ["runId", "id"], {
  runId: "text",
  id: "text",
  position: "integer",
  priority: "integer",
  spec: "jsonb",
  submittedDigest: "text",
  state: "text",
  stage: "text",
  outcome: "text?",
  reason: "jsonb?",
  skip: "text?",
  parent: "text?",
  parts: "text[]",
  depth: "integer",
  replanFor: "jsonb?",
  replanned: "boolean",
  dependents: "text[]",
  openDependencies: "integer",
  footprint: "jsonb",
  queue: "text",
  lane: "text?",
  buildLanes: "text[]",
  round: "integer",
  spent: "jsonb",
  limitedSince: "timestamptz?",
  feedback: "jsonb",
  notes: "text[]",
  base: "text?",
  work: "text?",
  workRef: "text?",
  stale: "boolean",
  conflicts: "text[]",
  acceptedWork: "text?",
  approvedWork: "text?",
  landingsBefore: "integer",
  landingNumber: "integer?",
  commit: "text?",
  summary: "text?",
  evidence: "text?",
  review: "text?",
  triage: "jsonb?",
  answer: "jsonb?",
  usage: "jsonb",
  startedAt: "timestamptz?",
  endedAt: "timestamptz?",
});

export const laneEntity = entity<Lane>("lanes", ["id"], {
  id: "text",
  runId: "text",
  number: "integer",
  kind: "text",
  pool: "text",
  task: "text?",
  batch: "text[]",
  round: "integer",
  priority: "integer",
  agent: "text?",
  state: "text",
  worker: "text?",
  tokenHash: "text?",
  stopRequested: "boolean",
  progressSerial: "integer",
  usage: "jsonb",
  result: "jsonb?",
  openedAt: "timestamptz",
  notBefore: "timestamptz",
  expiresAt: "timestamptz",
  claimedAt: "timestamptz?",
  endedAt: "timestamptz?",
});

export type EventRow = Omit<RunEvent, "at"> & { runId: string; at: Date };

export const eventEntity = entity<EventRow>("events", ["runId", "id"], {
  runId: "text",
  id: "integer",
  at: "timestamptz",
  type: "text",
  actor: "text",
  task: "text?",
  lane: "text?",
  kind: "text?",
  code: "text?",
  message: "text?",
});

export const lessonEntity = entity<Lesson & { repoIdentity: string }>("lessons", ["repoIdentity", "id"], {
  repoIdentity: "text",
  id: "text",
  kind: "text",
  text: "text",
  roles: "text[]",
  paths: "text[]",
  state: "text",
  why: "text?",
  strength: "integer",
  author: "text",
});

export const entities = [runEntity, taskEntity, laneEntity, eventEntity, lessonEntity];
