import { changeRunRequestSchema, retryRequestSchema, skipRequestSchema } from "@laneway/domain";
import { z } from "zod";
import { runField, taskField, tool } from "./tool.ts";

const onRun = z.strictObject({ run: runField });
const onTask = onRun.extend({ task: taskField });

export const STEERING_TOOLS = {
  pause_run: tool({
    description: "Stops a run's agents and saves their work.",
    effect: "changes",
    input: onRun,
    perform: ({ run }, context) => context.withClient((client) => client.pause(run)),
  }),
  resume_run: tool({
    description: "Continues a paused or parked run.",
    effect: "changes",
    input: onRun,
    perform: ({ run }, context) => context.withClient((client) => client.resume(run)),
  }),
  cancel_run: tool({
    description: "Ends a run for good. What has landed stays.",
    effect: "destroys",
    input: onRun,
    perform: ({ run }, context) => context.withClient((client) => client.cancel(run)),
  }),
  change_run: tool({
    description: "Changes a run's parallel, limits or priority while it runs.",
    effect: "changes",
    input: onRun.extend(changeRunRequestSchema.shape),
    perform: ({ run, ...change }, context) => context.withClient((client) => client.change(run, change)),
  }),
  retry_task: tool({
    description: "Gives a parked task another try. `note` answers its question; the rest replace the task's own.",
    effect: "changes",
    input: onTask.extend(retryRequestSchema.shape),
    perform: ({ run, task, ...request }, context) => context.withClient((client) => client.retry(run, task, request)),
  }),
  skip_task: tool({
    description: "Goes on without a task. `dependents` says whether those that depend on it run or are skipped too.",
    effect: "destroys",
    input: onTask.extend(skipRequestSchema.shape),
    perform: ({ run, task, ...request }, context) => context.withClient((client) => client.skip(run, task, request)),
  }),
};
