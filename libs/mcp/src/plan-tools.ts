import { previewQuerySchema } from "@laneway/api";
import { previewPlan, prioritySchema, withSharedFallbacks, writtenPlanSchema } from "@laneway/domain";
import { readPlan } from "@laneway/plan-file";
import { z } from "zod";
import { runField, type Surroundings, tool } from "./tool.ts";

const planField = z
  .union([z.string(), z.record(z.string(), z.unknown())])
  .describe("A plan, as YAML text or as an object. plan_format describes it.");

function read(plan: z.input<typeof planField>): ReturnType<typeof readPlan> {
  return readPlan(Buffer.from(typeof plan === "string" ? plan : JSON.stringify(plan)), { name: "plan" });
}

async function submissionOf(
  source: z.input<typeof planField>,
  context: Surroundings,
): Promise<Record<string, unknown>> {
  const { plan, document } = read(source);
  return { ...document, repo: await context.resolveRepo(plan.repo) };
}

export const PLAN_TOOLS = {
  plan_format: tool({
    description: "The JSON Schema of a plan, with what each key means.",
    effect: "reads",
    input: z.strictObject({}),
    perform: async () => withSharedFallbacks(z.toJSONSchema(writtenPlanSchema, { io: "input" })),
  }),
  preview_plan: tool({
    description:
      "Validates a plan, and shows in which waves its tasks would start, whose scopes conflict and where the time would go.",
    effect: "reads",
    input: z.strictObject({ plan: planField, ...previewQuerySchema.shape }),
    perform: async ({ plan: source, ...query }, context) => {
      const { agent_time, check_time, for_submit } = previewQuerySchema.parse(query);
      if (for_submit !== "true")
        return previewPlan(read(source).plan, { agentTime: agent_time, checkTime: check_time });
      // Only the gateway knows what this token may submit.
      const submission = await submissionOf(source, context);
      return context.withClient((client) => client.preview(submission, query));
    },
  }),
  submit_run: tool({
    description: "Starts a run, and returns at once. Without `repo`, it works on the commits of this repository.",
    effect: "changes",
    input: z.strictObject({
      plan: planField,
      priority: prioritySchema.optional().describe("Lower starts first. Default: 3."),
      key: z
        .string()
        .regex(/^[!-~]{1,255}$/)
        .optional()
        .describe("The same key and plan give the same run again."),
    }),
    async perform({ plan: source, ...options }, context) {
      const submission = await submissionOf(source, context);
      return context.withClient((client) => client.submit(submission, options));
    },
  }),
  get_plan: tool({
    description: "A run's plan as it stands, with its preview, budget, base commit and digest.",
    effect: "reads",
    input: z.strictObject({ run: runField }),
    perform: ({ run }, context) => context.withClient((client) => client.plan(run)),
  }),
  amend_plan: tool({
    description: "Replaces a run's plan with an edited copy from get_plan. Only what has not started may differ.",
    effect: "destroys",
    input: z.strictObject({ run: runField, plan: planField }),
    perform: ({ run, plan }, context) =>
      context.withClient(async (client) => {
        const before = await client.run(run);
        const report = await client.amend(run, plan);
        return { ...report, changes: await client.amendmentSince(before) };
      }),
  }),
};
