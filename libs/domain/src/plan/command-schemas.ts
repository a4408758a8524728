import { z } from "zod";
import { durationSchema } from "../duration.ts";
import { entriesSchema } from "./paths.ts";
import { filledTextSchema } from "./text.ts";

// The commands that a plan runs: checks, set-up, fixes, generators and services.

export const variableSchema = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "must be a variable's name: letters, digits and _, not starting with a digit")
  .refine((name) => !name.startsWith("LANEWAY_"), "must not start with LANEWAY_, which is kept for Laneway's own");
const secretsSchema = z
  .array(variableSchema)
  .default([])
  .describe("Names of the worker's variables that this command alone may see.");

const checkFields = z.strictObject({
  run: filledTextSchema.describe("A shell command. It passes by exiting with 0."),
  timeout: durationSchema.optional().describe("How long it may run, such as 10m."),
  retries: z
    .int()
    .min(0)
    .max(10)
    .optional()
    .describe("How often to run it again in place before a failure counts. Default: once, on a fresh checkout."),
  paths: entriesSchema.min(1).optional().describe("It runs only for changes to these paths. Default: for any."),
  hidden: z.boolean().optional().describe("true: no agent is shown its command or its output."),
  secrets: secretsSchema,
  lock: filledTextSchema.optional().describe("Checks with one lock name take turns on a machine."),
});
export type WrittenCheck = z.output<typeof checkFields>;
export type Check = WrittenCheck & {
  retries: number;
  /** The plan sets no `retries`. Those then stand at 0, as released workers and digests expect, and this says so. */
  rerunsAfresh?: true;
};

function checkOf(written: WrittenCheck): Check {
  const { retries } = written;
  return retries === undefined ? { ...written, retries: 0, rerunsAfresh: true } : { ...written, retries };
}

export const checkSchema = z.union([
  filledTextSchema.transform((run) => checkOf({ run, secrets: [] })),
  checkFields.transform(checkOf),
]);

export const forgeCheckSchema = z.strictObject({
  forge: z.literal("required").describe("Before a change lands, the forge's own CI must pass on it."),
  timeout: durationSchema.prefault("1h").describe("How long to wait for its verdict."),
});
export type ForgeCheck = z.output<typeof forgeCheckSchema>;

const setupFields = z.strictObject({
  run: filledTextSchema.describe("A shell command."),
  inputs: entriesSchema.default([]).describe("The command runs once on a machine for each state of these files."),
  secrets: secretsSchema,
});
export type Setup = z.output<typeof setupFields>;
export const setupSchema = z.union([
  filledTextSchema.transform((run): Setup => ({ run, inputs: [], secrets: [] })),
  setupFields,
]);

const fixFields = z.strictObject({
  run: filledTextSchema.describe("A shell command that changes files, such as a formatter or a generator."),
  timeout: durationSchema.optional().describe("How long it may run, such as 10m."),
});
export type Fix = z.output<typeof fixFields>;
export const fixSchema = z.union([filledTextSchema.transform((run): Fix => ({ run })), fixFields]);

export const generatorSchema = z.strictObject({
  paths: entriesSchema
    .min(1)
    .refine((paths) => !paths.includes("**"), "must name a part of the repository, not all of it")
    .describe("The files that the command writes, such as a lock file."),
  run: filledTextSchema.describe("A shell command that brings them in line with the other files."),
  timeout: durationSchema.optional().describe("How long it may run, such as 10m."),
});
export type FileGenerator = z.output<typeof generatorSchema>;

const serviceFields = z.strictObject({
  run: filledTextSchema.describe("A shell command that runs the service, best in the foreground."),
  ready: filledTextSchema
    .optional()
    .describe("A shell command that exits with 0 once the service can be used. It is tried until then."),
  timeout: durationSchema
    .optional()
    .describe("How long the service may take to get ready. Default: 1m, or limits.idle if that is less."),
});
export type Service = z.output<typeof serviceFields>;
export const serviceSchema = z.union([filledTextSchema.transform((run): Service => ({ run })), serviceFields]);
