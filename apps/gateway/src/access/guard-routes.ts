import { idSchema, type Grant, type Route } from "@laneway/api";
import { Refusal } from "@laneway/domain";
import type { Sql } from "@laneway/store";
import type { FastifyInstance } from "fastify";
import { parse } from "../http/input.ts";
import type { Authenticator } from "./authenticator.ts";
import { requirePermission, requireRun } from "./authorise.ts";

declare module "fastify" {
  interface FastifyContextConfig {
    permission?: Route["permission"];
  }
  interface FastifyRequest {
    caller?: Grant;
  }
}

/** Every service has these, from a controller that knows nothing of tokens. */
const PROBES = ["/healthz", "/readyz", "/metrics"];

/** Makes the registration of a route without a permission, and so the start, fail. */
export function requireDeclaredPermissions(server: FastifyInstance): void {
  server.addHook("onRoute", (route) => {
    if (PROBES.includes(route.url)) route.config = { ...route.config, permission: "public" };
    if (!route.config?.permission) throw new Error(`${String(route.method)} ${route.url} declares no permission`);
  });
}

/** `onRequest` comes before the body is read, so nobody without a permission can make the gateway hold one. */
export function guardRoutes(server: FastifyInstance, authenticator: Authenticator, sql: Sql): void {
  server.addHook("onRequest", async (request) => {
    const { permission } = request.routeOptions.config;
    if (permission === "public") {
      if (request.method === "POST") await authenticator.admitStranger(request);
      return;
    }
    if (permission === undefined) {
      if (request.url.startsWith("/v1/")) await authenticator.admit(request);
      throw new Refusal("not_found", {
        code: "route.not_found",
        message: `There is no such route for ${request.method}.`,
        action: "Check the method and the path against /openapi.json.",
      });
    }
    const caller = await authenticator.admit(request);
    requirePermission(caller, permission);
    const { run } = request.params as { run?: string };
    if (run !== undefined) await requireRun(sql, caller, parse(idSchema, run, "run"), permission);
    request.caller = caller;
  });
}
