import type { Route } from "@laneway/api";
import { Refusal } from "@laneway/domain";
import type { z } from "zod";
import { refusalOf, strangeAnswer, unreachable } from "./problem.ts";

const REQUEST_LIMIT_MS = 120_000;

export interface GatewayAddress {
  url: string;
  token: string;
  /** Ends every request when it is aborted, and replaces their time limit. */
  signal?: AbortSignal;
}

export interface Call {
  method?: Route["method"];
  path: string;
  query?: Record<string, string | string[] | number | undefined>;
  headers?: Record<string, string>;
  /** Text goes as it is, and anything else as JSON. */
  body?: unknown;
  /** Replaces the time limit. */
  signal?: AbortSignal;
}

/** HTTP to one gateway. Whatever goes wrong comes out as a `Refusal`. */
export class Transport {
  readonly url: string;
  readonly #token: string | null;
  readonly #signal: AbortSignal | undefined;

  /** With a null token, it reaches only the routes that need none. */
  constructor({ url, token, signal }: Omit<GatewayAddress, "token"> & { token: string | null }) {
    if (!/^https?:\/\/[^/@?#]+(\/[^?#]*)?$/i.test(url) || !URL.canParse(url)) {
      throw badAddress("LANEWAY_URL is not a plain http or https URL.", "Write it like https://laneway.example.com.");
    }
    if (token !== null && !/^[!-~]+$/.test(token)) {
      throw badAddress("LANEWAY_TOKEN is missing, or is not a token.", "Set it to a token of that gateway.");
    }
    this.url = url.replace(/\/+$/, "");
    this.#token = token;
    this.#signal = signal;
  }

  async send({ method = "GET", path, query = {}, headers, body, signal }: Call): Promise<Response> {
    const url = new URL(this.url + path);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const response = await fetch(url, {
      method,
      headers: {
        ...(this.#token !== null && { authorization: `Bearer ${this.#token}` }),
        ...(body !== undefined && {
          "content-type": typeof body === "string" ? "application/yaml" : "application/json",
        }),
        ...headers,
      },
      ...(body !== undefined && { body: typeof body === "string" ? body : JSON.stringify(body) }),
      signal: signal ?? this.#signal ?? AbortSignal.timeout(REQUEST_LIMIT_MS),
    }).catch((error: unknown) => {
      throw unreachable(this.url, error);
    });
    if (!response.ok) throw await refusalOf(response);
    return response;
  }

  async text(call: Call): Promise<string> {
    const response = await this.send(call);
    return response.text().catch((error: unknown) => {
      throw unreachable(this.url, error);
    });
  }

  async json<Shape>(schema: z.ZodType<Shape>, call: Call): Promise<Shape> {
    return this.parse(schema, call.path, await this.text(call));
  }

  parse<Shape>(schema: z.ZodType<Shape>, path: string, text: string): Shape {
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      throw strangeAnswer(this.url + path, "something other than the JSON that this version expects");
    }
  }
}

function badAddress(message: string, action: string): Refusal {
  return new Refusal("invalid", { code: "setting.invalid", message, action });
}
