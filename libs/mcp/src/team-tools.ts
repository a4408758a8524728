import { auditQuerySchema } from "@laneway/api";
import { z } from "zod";
import { tool } from "./tool.ts";

/** Setting a budget is left out, as managing tokens is: an agent is not to raise its own. */
export const TEAM_TOOLS = {
  list_budgets: tool({
    description: "The budgets that bind your runs, with what is left of each and when it renews.",
    effect: "reads",
    input: z.strictObject({ all: z.boolean().optional().describe("true: everyone's. That needs an admin's token.") }),
    perform: ({ all }, context) =>
      context.withClient((client) => client.call(all ? "listBudgets" : "listOwnBudgets", {})),
  }),
  list_acts: tool({
    description: "Who has submitted, approved, changed or cancelled what, across runs. It needs an admin's token.",
    effect: "reads",
    input: auditQuerySchema,
    perform: (query, context) => context.withClient((client) => client.call("listActs", { query })),
  }),
};
