import { MAX_PLAN_BYTES, normaliseRepo, Refusal } from "@laneway/domain";
import { messageOf } from "@laneway/runtime";
import type { FastifyInstance } from "fastify";
import type { z } from "zod";

declare module "fastify" {
  interface FastifyContextConfig {
    takesPlan?: boolean;
  }
}

const MAX_JSON_BYTES = 2 * 1024 * 1024;
const UPLOAD_LIMIT_MS = 120_000;
const MAX_ISSUES = 10;
const MAX_ISSUE_LENGTH = 300;

export const BODY_LIMITS = "Send at most 10 MiB for a plan, and 2 MiB for anything else.";

/** A plan may be YAML, JSON or UTF-16 under any content type, so routes get their bodies as bytes. */
export function readBodiesAsBytes(server: FastifyInstance): void {
  server.server.requestTimeout = UPLOAD_LIMIT_MS;
  server.removeAllContentTypeParsers();
  server.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, done) => done(null, body));
  server.addHook("onRoute", (route) => {
    route.bodyLimit = route.config?.takesPlan ? MAX_PLAN_BYTES : MAX_JSON_BYTES;
  });
}

export function invalidRequest(message: string): Refusal {
  return new Refusal("invalid", { code: "request.invalid", message, action: "Mend the request, and send it again." });
}

export function parse<Output>(schema: z.ZodType<Output>, value: unknown, what: string): Output {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, MAX_ISSUES);
  const lines = issues.map(({ path, message }) => `${path.join(".") || what}: ${message}.`.slice(0, MAX_ISSUE_LENGTH));
  throw invalidRequest(lines.join(" "));
}

/** No body is an empty object. */
export function parseJson(body: Buffer): unknown {
  try {
    return body.length === 0 ? {} : JSON.parse(body.toString());
  } catch (error) {
    throw invalidRequest(`The body is not JSON: ${messageOf(error)}`);
  }
}

/** Normalises a repository that comes from somewhere other than a plan. */
export function repoIn(field: string, repo: string): string {
  try {
    return normaliseRepo(repo);
  } catch (error) {
    throw invalidRequest(messageOf(error).replace("The plan's repo", `${field}:`));
  }
}
