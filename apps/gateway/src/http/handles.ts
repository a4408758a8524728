import {
  PATH_PARAMETER,
  pathParametersSchema,
  ROUTES,
  type Grant,
  type PathParameters,
  type Reply,
  type Route,
  type RouteName,
  type Routes,
} from "@laneway/api";
import { createParamDecorator, HttpCode, RequestMapping, RequestMethod, type ExecutionContext } from "@nestjs/common";
import { RouteConfig } from "@nestjs/platform-fastify";
import type { FastifyInstance, FastifyReply } from "fastify";
import type { z } from "zod";
import { parse, parseJson } from "./input.ts";

type Parsed<Name extends RouteName, Part extends keyof Route> =
  Routes[Name] extends Record<Part, infer Schema> ? (Schema extends "plan" ? Buffer : z.output<Schema>) : never;

/** A request that has been authorised and validated as its route declares. A plan is still bytes. */
export type Call<Name extends RouteName> = PathParameters<Name> & {
  caller: Routes[Name]["permission"] extends "public" ? never : Grant;
  query: Parsed<Name, "query">;
  headers: Parsed<Name, "headers">;
  body: Parsed<Name, "body">;
  /** For a route that answers with text or events. */
  reply: FastifyReply;
};

type Handler<Name extends RouteName> = (call: Call<Name>) => Reply<Name> | Promise<Reply<Name>>;
type HandlerDecorator<Name extends RouteName> = (
  controller: object,
  method: string,
  descriptor: { value?: Handler<Name> },
) => void;

function callOf({ query, headers, body }: Route, reply: FastifyReply): object {
  const { request } = reply;
  const bytes = (request.body as Buffer | undefined) ?? Buffer.alloc(0);
  return {
    ...parse(pathParametersSchema, { ...(request.params as object) }, "path"),
    caller: request.caller,
    query: query && parse(query, { ...(request.query as object) }, "query"),
    headers: headers && parse(headers, request.headers, "headers"),
    body: body === "plan" ? bytes : body && parse(body, parseJson(bytes), "body"),
    reply,
  };
}

const CallOf = createParamDecorator((name: RouteName, context: ExecutionContext) =>
  callOf(ROUTES[name], context.switchToHttp().getResponse<FastifyReply>()),
);

function routerPath({ path }: Route): string {
  return path.replace(PATH_PARAMETER, ":$1");
}

/** Binds a controller's method to one of `ROUTES`. The compiler holds the method to that route's schemas. */
export function Handles<Name extends RouteName>(name: Name): HandlerDecorator<Name> {
  const route: Route = ROUTES[name];
  const decorators = [
    RequestMapping({ method: RequestMethod[route.method], path: routerPath(route) }),
    HttpCode(route.status ?? 200),
    RouteConfig({ permission: route.permission, takesPlan: route.body === "plan" }),
  ];
  return (controller, method, descriptor) => {
    CallOf(name)(controller, method, 0);
    for (const decorate of decorators) decorate(controller, method, descriptor);
  };
}

/** For what is outside the API and needs no token, such as static files. */
export function Public(): MethodDecorator {
  return RouteConfig({ permission: "public" });
}

/** Makes the start fail if a declared route has no handler. */
export function requireHandlers(server: FastifyInstance): void {
  server.addHook("onReady", (done) => {
    const missing = Object.values(ROUTES).find(
      (route) => !server.hasRoute({ method: route.method, url: routerPath(route) }),
    );
    done(missing && new Error(`${missing.method} ${missing.path} has no handler`));
  });
}
