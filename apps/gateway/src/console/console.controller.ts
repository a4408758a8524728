import { Controller, Get, Param, Res } from "@nestjs/common";
import type { FastifyReply } from "fastify";
import { Public } from "../http/handles.ts";
import { ConsoleFiles } from "./console-files.ts";

/** Nothing inline and nothing from elsewhere. With no trusted type, the browser refuses to parse any string as markup. */
const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "font", "connect"].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

/** The console's files hold no data, so they need no token. */
@Controller()
export class ConsoleController {
  readonly #files = new ConsoleFiles();

  @Get("/")
  @Public()
  page(@Res() reply: FastifyReply): Promise<void> {
    return this.file("index.html", reply);
  }

  @Get("/console/:name")
  @Public()
  async file(@Param("name") name: string, @Res() reply: FastifyReply): Promise<void> {
    const { type, etag, plain, gzipped } = await this.#files.get(name);
    const { "if-none-match": known, "accept-encoding": encodings = "" } = reply.request.headers;
    reply.headers({
      "content-security-policy": POLICY,
      "cross-origin-opener-policy": "same-origin",
      "referrer-policy": "no-referrer",
      "cache-control": "no-cache",
      vary: "accept-encoding",
      etag,
    });
    if (known === etag) await reply.status(304).send();
    else if (encodings.includes("gzip")) await reply.type(type).header("content-encoding", "gzip").send(gzipped);
    else await reply.type(type).send(plain);
  }
}
