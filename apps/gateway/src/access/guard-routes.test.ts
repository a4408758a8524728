import fastify from "fastify";
import { expect, test } from "vitest";
import { requireHandlers } from "../http/handles.ts";
import { requireDeclaredPermissions } from "./guard-routes.ts";

test("a route without a permission cannot be registered", () => {
  const server = fastify();
  requireDeclaredPermissions(server);
  server.get("/v1/declared", { config: { permission: "read" } }, () => "");
  expect(() => server.get("/v1/forgotten", () => "")).toThrow("GET /v1/forgotten declares no permission");
});

test("a declared route without a handler fails the start", async () => {
  const server = fastify();
  requireHandlers(server);
  await expect(server.ready()).rejects.toThrow("has no handler");
});
