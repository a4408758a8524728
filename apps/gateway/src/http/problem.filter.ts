import { STATUS_CODES } from "node:http";
import { actionFor, type ProblemDocument } from "@laneway/api";
import { Refusal, RuleRefusal, type RefusalKind, type RefusalText } from "@laneway/domain";
import { messageOf, type Logger } from "@laneway/runtime";
import { LOGGER } from "@laneway/service";
import { Catch, HttpException, Inject, type ArgumentsHost, type ExceptionFilter } from "@nestjs/common";
import type { FastifyReply } from "fastify";
import { Throttled } from "../access/throttled.ts";
import { BODY_LIMITS } from "./input.ts";

const STATUS: Record<RefusalKind, number> = {
  invalid: 422,
  too_large: 413,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  throttled: 429,
  unavailable: 503,
};

/** Turns every error into an RFC 9457 problem document. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(@Inject(LOGGER) private readonly logger: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const [status, { code, message, action }] = this.#explain(error);
    // A stream that has begun can only be cut, which tells its reader to resume.
    if (reply.raw.headersSent) return void reply.raw.destroy();
    if (status === 401) void reply.header("www-authenticate", "Bearer");
    if (error instanceof Throttled) void reply.header("retry-after", error.retryAfterSeconds);
    const { problems } = error as Pick<ProblemDocument, "problems">;
    const problem: ProblemDocument = {
      type: "about:blank",
      title: STATUS_CODES[status] ?? "Error",
      status,
      detail: message,
      code,
      action,
      problems,
    };
    void reply.status(status).type("application/problem+json").send(problem);
  }

  #explain(error: unknown): [number, RefusalText] {
    if (error instanceof Refusal) return [STATUS[error.kind], error.reason];
    if (error instanceof RuleRefusal)
      return [STATUS[error.kind], { ...error.reason, action: actionFor(error.run, error.reason) }];
    const status =
      error instanceof HttpException ? error.getStatus() : ((error as { statusCode?: number }).statusCode ?? 500);
    const message = messageOf(error);
    if (status === 413) return [status, { code: "request.too_large", message, action: BODY_LIMITS }];
    if (status < 500)
      return [status, { code: "request.invalid", message, action: "Mend the request, and send it again." }];
    this.logger.error({ err: error }, "unexpected error");
    return [
      500,
      { code: "internal", message: "The gateway met an unexpected error.", action: "See the gateway's log." },
    ];
  }
}
