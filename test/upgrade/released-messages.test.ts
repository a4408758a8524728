import { assignmentSchema, replySchemas, requestSchemas } from "@laneway/domain";
import { expect, test } from "vitest";
import { recorded } from "./recordings.ts";

const messages = recorded("messages");
const requests = messages.filter(({ name }) => !name.endsWith(" reply"));
const replies = messages.filter(({ name }) => name.endsWith(" reply"));

test("today's scheduler reads each request of a released worker whole", () => {
  const names = new Set(requests.map(({ name }) => name));
  expect(names).toEqual(new Set(["claim", "heartbeat", "progress", "log", "passes", "candidate", "finish"]));
  for (const { name, message } of requests) expect(requestSchemas[name].parse(message)).toMatchObject(message);
});

test("today's worker reads each reply of a released scheduler whole", () => {
  for (const { name, message } of replies)
    expect(replySchemas[name.replace(" reply", "")].parse(message.value)).toMatchObject(message.value);

  const assignments = replies.flatMap(({ message }) => message.value.assignment ?? []);
  const kinds = new Set(assignments.map(({ kind }) => kind));
  expect(kinds).toEqual(new Set(["prepare", "plan", "build", "advise", "review", "land", "final_review"]));
  // Of the last failure, a worker takes only what it quotes.
  for (const { lastFailure, ...rest } of assignments)
    expect(assignmentSchema.parse({ ...rest, lastFailure })).toMatchObject(rest);
});
