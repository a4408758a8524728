import { timingSafeEqual } from "node:crypto";
import { OPERATOR_NAME, type Grant } from "@laneway/api";
import { Refusal, sha256 } from "@laneway/domain";
import { SETTINGS } from "@laneway/service";
import { Database, findGrant } from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import type { FastifyRequest } from "fastify";
import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import type { GatewaySettings } from "../settings.ts";
import { Throttled } from "./throttled.ts";

export const OPERATOR: Grant = { name: OPERATOR_NAME, role: "admin", repos: null, pools: null, expires_at: null };

export function tokenHashOf({ headers }: FastifyRequest): string {
  const [, token = ""] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "") ?? [];
  return sha256(token);
}

/** Tells who is calling. Grants are never cached, so a revocation holds on every replica at once. */
@Injectable()
export class Authenticator {
  readonly #operatorHash: Buffer;
  readonly #limiter: RateLimiterMemory;
  /** Hashes that were valid when last seen. */
  readonly #known = new Set<string>();

  constructor(
    private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
  ) {
    this.#operatorHash = Buffer.from(sha256(settings.adminToken));
    this.#limiter = new RateLimiterMemory({ points: settings.requestsPerMinute, duration: 60 });
  }

  /**
   * The rate is counted before the database is asked. An unknown token counts against its address, so a flood of
   * guesses is cheap to refuse, and takes nothing from known tokens behind the same proxy.
   */
  async admit(request: FastifyRequest): Promise<Grant> {
    const hash = tokenHashOf(request);
    await this.#count(this.#known.has(hash) ? hash : request.ip);
    return this.#grantOf(hash);
  }

  /** For a route that needs no token, but makes the gateway ask its sign-in provider. */
  async admitStranger({ ip }: FastifyRequest): Promise<void> {
    await this.#count(ip);
  }

  /** For a request that lasts: throws once its token has been revoked or has expired. */
  async confirm(request: FastifyRequest): Promise<void> {
    await this.#grantOf(tokenHashOf(request));
  }

  async #grantOf(hash: string): Promise<Grant> {
    const isOperator = timingSafeEqual(Buffer.from(hash), this.#operatorHash);
    const grant = isOperator ? OPERATOR : await findGrant(this.database, hash);
    if (grant) {
      this.#known.add(hash);
      return grant;
    }
    this.#known.delete(hash);
    throw new Refusal("unauthenticated", {
      code: "token.invalid",
      message: "The request has no token, or one that is unknown, revoked or expired.",
      action:
        "Send Authorization: Bearer <token>. The CLI reads it from LANEWAY_TOKEN, or gets one with: laneway login",
    });
  }

  async #count(key: string): Promise<void> {
    try {
      await this.#limiter.consume(key);
    } catch (error) {
      if (!(error instanceof RateLimiterRes)) throw error;
      const reason = {
        code: "request.throttled",
        message: `That is more than ${this.settings.requestsPerMinute} requests in a minute.`,
        action: "Wait for the time in Retry-After. Follow a run's events instead of polling it.",
      };
      throw new Throttled(reason, error.msBeforeNext);
    }
  }
}
