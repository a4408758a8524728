import { roleSchema, type Grant } from "@laneway/api";
import { budgetLimitSchema, normaliseRepo, poolSchema, repoSchema, type BudgetLimit } from "@laneway/domain";
import { messageOf } from "@laneway/runtime";
import { parse } from "yaml";
import { z } from "zod";

/** Stands for everyone whom the provider lets sign in. */
const EVERYONE = "*";

/** What the people of one group may do, and may spend together. */
export interface GroupRole extends Pick<Grant, "role" | "repos" | "pools"> {
  group: string;
  budget?: BudgetLimit | undefined;
}

const prefixSchema = repoSchema.transform((repo, context) => {
  try {
    return normaliseRepo(repo);
  } catch (error) {
    context.addIssue(messageOf(error).replace("The plan's repo ", "").replace(/\.$/, ""));
    return z.NEVER;
  }
});

const groupRolesSchema = z
  .array(
    z.strictObject({
      group: z.string("must be a group's name, in quotes if it is a number").min(1),
      role: roleSchema,
      repos: z.array(prefixSchema).nullable().default(null),
      pools: z.array(poolSchema).nullable().default(null),
      budget: budgetLimitSchema.optional(),
    }),
    "must be a list, such as [{group: platform, role: admin}]",
  )
  .min(1, "must name a group, or nobody could sign in")
  .superRefine((roles, context) => {
    for (const [index, { group }] of roles.entries()) {
      const earlier = roles.slice(0, index).find((role) => role.group === group || role.group === EVERYONE);
      const message = `would never apply, since ${JSON.stringify(earlier?.group)} comes before it`;
      if (earlier) context.addIssue({ code: "custom", path: [index], message });
    }
  });

/** `LANEWAY_OIDC_ROLES`, in YAML or JSON. Each problem says which entry it is in. */
export const groupRolesSetting = z.string().transform((text, context): GroupRole[] => {
  let written: unknown;
  try {
    written = parse(text);
  } catch (error) {
    context.addIssue(`is not YAML or JSON: ${messageOf(error).split(/:?\n/)[0]}`);
    return z.NEVER;
  }
  const parsed = groupRolesSchema.safeParse(written);
  if (parsed.success) return parsed.data;
  for (const { path, message } of parsed.error.issues) {
    const [index, ...keys] = path;
    const place = [`entry ${Number(index) + 1}`, keys.join(".")].filter(Boolean).join(", ");
    context.addIssue(index === undefined ? message : `(${place}): ${message}`);
  }
  return z.NEVER;
});

/**
 * The first entry that names one of the person's groups. Entries are never added up: an admin of one repository who may
 * also view the others would become an admin of them all.
 */
export function roleFor(roles: readonly GroupRole[], groups: readonly string[]): GroupRole | undefined {
  return roles.find(({ group }) => group === EVERYONE || groups.includes(group));
}
