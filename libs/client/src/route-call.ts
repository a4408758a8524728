import { PATH_PARAMETER, ROUTES, type PathParameters, type Route, type RouteName, type Routes } from "@laneway/api";
import { Refusal } from "@laneway/domain";
import type { z } from "zod";
import type { Call } from "./transport.ts";

/** A plan as an object, or as the text of a file. */
export type PlanSource = object | string;

/** What a caller gives for one part of a route's request. */
export type Given<Name extends RouteName, Part extends "query" | "headers" | "body"> =
  Routes[Name] extends Record<Part, infer Schema> ? (Schema extends "plan" ? PlanSource : z.input<Schema>) : never;

export type RouteInput<Name extends RouteName> = PathParameters<Name> & {
  query?: Given<Name, "query">;
  headers?: Given<Name, "headers">;
  body?: Given<Name, "body">;
  signal?: AbortSignal;
};

/** A URL would resolve dots and empty segments, and so reach another route. */
function segment(name: string, value: unknown): string {
  if (typeof value === "string" && !/^\.*$/.test(value)) return encodeURIComponent(value.toWellFormed());
  const message = `${JSON.stringify(value)} is not the id of a ${name}.`;
  throw new Refusal("invalid", { code: "request.invalid", message, action: `Name the ${name} by its id.` });
}

export function callOf<Name extends RouteName>(name: Name, input: RouteInput<Name>): Call {
  const { method, path }: Route = ROUTES[name];
  const { query, headers, body, signal, ...parameters } = input as Partial<Call> & Record<string, unknown>;
  const filled = path.replace(PATH_PARAMETER, (_, key: string) => segment(key, parameters[key]));
  return { method, path: filled, query, headers, body, signal };
}
