import type { Attempt, Candidate, Delivery, Lane, Lesson, Retries, RunEvent, TaskPullRequest, Verdict } from "@laneway/domain";
import { EntitySchema, type EntitySchemaColumnOptions } from "typeorm";
import type { RunRow } from "./run-row.ts";
import type { TaskRow } from "./task-row.ts";

type SqlType = "text" | "integer" | "boolean" | "timestamptz" | "jsonb" | "text[]";
/** A trailing `?` marks a column that may be null. */
type Columns<Row> = { [Field in keyof Row & string]: null extends Row[Field] ? `${SqlType}?` : SqlType };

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

export const runEntity = entity<RunRow>("runs", ["id"], {
  id: "text",
  repo: "text",
  repoIdentity: "text",
  target: "text",
  pool: "text",
  submittedBy: "text",
  budgets: "text[]",
  createdAt: "timestamptz",
  settings: "jsonb",
  priority: "integer",
  state: "text",
  reason: "jsonb?",
  endedAt: "timestamptz?",
  halt: "jsonb?",
  planDigest: "text",
  approvedDigest: "text?",
  approvalDue: "boolean",
  makesChanges: "boolean",
  hasTaskCheckPaths: "boolean",
  needs: "text[]",
  speculates: "boolean",
  base: "text?",
  baseCommit: "text?",
  head: "text?",
  landedFrom: "text?",
  prepared: "boolean",
  isHeadStale: "boolean",
  syncing: "jsonb",
  currentDuty: "text?",
  dutiesDone: "text[]",
  tally: "jsonb",
  streaks: "jsonb",
  lockedOut: "jsonb",
  usage: "jsonb",
  lastEvent: "integer",
  lastClaimAt: "timestamptz?",
});

export const taskEntity = entity<TaskRow>("tasks", ["runId", "id"], {
  runId: "text",
  id: "text",
  position: "integer",
  priority: "integer",
  spec: "jsonb",
  submittedDigest: "text",
  notes: "text[]",
  state: "text",
  resumeAt: "text?",
  reason: "jsonb?",
  landingPlace: "integer?",
  outcome: "text?",
  commit: "text?",
  landingNumber: "integer?",
  summary: "text?",
  wasDropped: "boolean",
  endedAt: "timestamptz?",
  attempt: "text?",
  skip: "text?",
  handover: "jsonb?",
  replan: "jsonb",
  contest: "jsonb?",
  panel: "jsonb?",
  parent: "text?",
  parts: "text[]",
  depth: "integer",
  dependents: "text[]",
  openDependencies: "integer",
  offeredDependencies: "integer",
  isReady: "boolean",
  isOffered: "boolean",
  followers: "text[]",
  follows: "text[]",
  isStopping: "boolean",
  footprint: "jsonb",
  queue: "text",
  usage: "jsonb",
});

export const attemptEntity = entity<Attempt>("attempts", ["runId", "id"], {
  runId: "text",
  id: "text",
  task: "text",
  startedAt: "timestamptz",
  round: "integer",
  author: "jsonb?",
  base: "jsonb?",
  landingsBefore: "integer",
  beganOn: "text[]",
  isStale: "boolean",
  nextBase: "jsonb?",
  work: "jsonb?",
  rung: "integer",
  builders: "jsonb",
  tests: "jsonb?",
  restartedByNote: "integer?",
  handedIn: "text?",
  people: "text[]",
  buildLanes: "text[]",
  stackLanes: "text[]",
  summary: "text?",
  evidence: "text?",
  rebuttals: "jsonb",
  triage: "jsonb?",
  answer: "jsonb?",
});

export const verdictEntity = entity<Verdict>("verdicts", ["runId", "number"], {
  runId: "text",
  number: "integer",
  attempt: "text?",
  round: "integer",
  commit: "text?",
  judge: "text",
  seat: "integer?",
  firstWorkOf: "text?",
  result: "text",
  summary: "text?",
  failure: "jsonb?",
  flake: "jsonb?",
  concern: "jsonb?",
});

export const candidateEntity = entity<Candidate>("candidates", ["runId", "id"], {
  runId: "text",
  id: "text",
  parent: "text?",
  status: "jsonb",
});

export const deliveryEntity = entity<Delivery>("deliveries", ["runId"], {
  runId: "text",
  isOwed: "boolean",
  hasBegun: "boolean",
  due: "text[]",
  sending: "text[]",
  standing: "text?",
  pullRequest: "text?",
});

export const pullRequestEntity = entity<TaskPullRequest>("pull_requests", ["runId", "task"], {
  runId: "text",
  task: "text",
  branch: "text",
  status: "jsonb",
  number: "integer?",
  url: "text?",
  base: "text?",
  head: "text?",
  pushedAt: "timestamptz?",
  acceptedWork: "text?",
  summary: "text?",
  heard: "text[]",
  unanswered: "jsonb",
  stamp: "text?",
  readAt: "timestamptz?",
  triedAgainst: "text?",
  obstacle: "text?",
  isAdrift: "boolean",
  waitsForStack: "boolean",
  isWithdrawn: "boolean",
});

export const retriesEntity = entity<Retries>("retries", ["runId", "owner"], {
  runId: "text",
  owner: "text",
  spent: "jsonb",
  waitingSince: "timestamptz?",
  lastFailure: "jsonb?",
  hasGivenUp: "boolean",
});

export const laneEntity = entity<Lane>("lanes", ["id"], {
  id: "text",
  runId: "text",
  number: "integer",
  kind: "text",
  owner: "text",
  task: "text?",
  batch: "text[]",
  round: "integer",
  pool: "text",
  station: "text",
  needs: "text[]",
  priority: "integer",
  agent: "text?",
  fallbacks: "text[]",
  state: "text",
  worker: "text?",
  tokenHash: "text?",
  stopRequested: "boolean",
  isOutdated: "boolean",
  notes: "text[]",
  notesHeard: "integer?",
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

export const entities = [runEntity, taskEntity, attemptEntity, verdictEntity, candidateEntity, deliveryEntity, pullRequestEntity, retriesEntity, laneEntity, eventEntity, lessonEntity];
