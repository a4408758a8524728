import { timingSafeEqual } from "node:crypto";
import { Refusal, sha256 } from "@laneway/domain";
import { PUBLIC, SETTINGS } from "@laneway/service";
import { createParamDecorator, Inject, Injectable, type CanActivate, type ExecutionContext } from "@nestjs/common";
import { Reflector } from "@nestjs/core";
import type { FastifyRequest } from "fastify";
import type { GatewaySettings } from "../settings.ts";

export interface Caller {
  name: string;
}

type Authenticated = FastifyRequest & { caller?: Caller };

export const Who = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<Authenticated>().caller,
);

@Injectable()
export class TokenGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
  ) {}

  canActivate(context: ExecutionContext): boolean {
    if (this.reflector.getAllAndOverride<boolean>(PUBLIC, [context.getHandler(), context.getClass()])) return true;
    const request = context.switchToHttp().getRequest<Authenticated>();
    const [, token = ""] = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "") ?? [];
    if (!timingSafeEqual(Buffer.from(sha256(token)), Buffer.from(sha256(this.settings.adminToken)))) {
      throw new Refusal("unauthenticated", {
        code: "token.invalid",
        message: "The request has no valid token.",
        action: "Send Authorization: Bearer <token>. The CLI reads it from LANEWAY_TOKEN.",
      });
    }
    request.caller = { name: "admin" };
    return true;
  }
}
