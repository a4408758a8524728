import { watchFields } from "@laneway/api";
import { settingsNeedForge } from "@laneway/domain";
import { readPlan, readPlanSettings } from "@laneway/plan-file";
import { z } from "zod";
import { tool } from "./tool.ts";

export const SCHEDULE_TOOLS = {
  add_watch: tool({
    description:
      "Stores a standing order, with either `every` or `cron`: to build each issue that is selected, or to submit a plan on each tick. It spends money until it is removed.",
    effect: "changes",
    input: z.strictObject(watchFields),
    async perform({ plan: source, ...fields }, context) {
      const bytes = Buffer.from(typeof source === "string" ? source : JSON.stringify(source));
      const { plan, document } = fields.issues ? readPlanSettings(bytes, "plan") : readPlan(bytes, { name: "plan" });
      const needsForge = fields.issues !== undefined || settingsNeedForge(plan);
      const repo = await (needsForge ? context.resolveRepoOnForge(plan.repo) : context.resolveRepo(plan.repo));
      const body = { ...fields, plan: { ...document, repo } };
      return context.withClient((client) => client.call("addWatch", { body }));
    },
  }),
  list_watches: tool({
    description:
      "The watches, each with its last runs, the issues that it holds back, and what keeps it from its work.",
    effect: "reads",
    input: z.strictObject({ ended: z.boolean().optional().describe("true: also those that have ended.") }),
    perform: (filter, context) => context.withClient(async (client) => ({ items: await client.watches(filter) })),
  }),
  remove_watch: tool({
    description: "Ends a watch. The runs that it has submitted go on.",
    effect: "destroys",
    input: z.strictObject({ name: watchFields.name }),
    perform: ({ name }, context) => context.withClient((client) => client.call("removeWatch", { watch: name })),
  }),
};
