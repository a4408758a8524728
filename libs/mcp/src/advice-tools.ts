import { askRequestSchema, collectRequestSchema } from "@laneway/api";
import { runField, tool, waitField } from "./tool.ts";

export const ADVICE_TOOLS = {
  ask: tool({
    description:
      "Has agents answer several questions about one commit, in parallel and read-only. Returns an id for `collect` " +
      "at once. Without `repo`, they read the commits of this repository.",
    effect: "changes",
    input: askRequestSchema.partial({ repo: true }),
    async perform(request, context) {
      const repo = await context.resolveRepo(request.repo);
      const { id, state } = await context.withClient((client) => client.ask({ ...request, repo }));
      return { run: id, state };
    },
  }),
  collect: tool({
    description: "The answers to `ask` that are finished. While `settled` is false, more are coming.",
    effect: "changes",
    input: collectRequestSchema.extend({
      run: runField,
      wait: waitField.optional().describe("How long to wait for the rest, up to 50s. Default: not at all."),
    }),
    perform: ({ run, wait = "0s", cancel_rest }, context) =>
      context.withClient((client) =>
        client.collect(run, { waitMs: waitField.parse(wait), cancelRest: cancel_rest, signal: context.signal }),
      ),
  }),
};
