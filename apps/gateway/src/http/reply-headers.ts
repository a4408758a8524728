import type { FastifyInstance } from "fastify";

/** Replies hold tokens and agents' text: nothing may store them, and no browser may take them for a page. */
export function protectReplies(server: FastifyInstance): void {
  server.addHook("onRequest", (_request, { raw }, done) => {
    raw.setHeader("cache-control", "no-store").setHeader("x-content-type-options", "nosniff");
    done();
  });
}
