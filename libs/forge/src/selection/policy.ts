import { branchSchema } from "@laneway/domain";
import { listSetting, readSettings, type Environment } from "@laneway/runtime";
import type { Authored, Forge } from "../forge.ts";

export interface IssuePolicy {
  trustedAuthors: readonly string[];
  /** `{slug}` stands for the milestone. */
  milestoneTarget: string;
  defaultTarget: string;
}

export function issuePolicy(env: Environment): IssuePolicy {
  const settings = readSettings(env, {
    TRUSTED_AUTHORS: listSetting,
    MILESTONE_TARGET: branchSchema.default("milestone/{slug}"),
    ISSUE_TARGET: branchSchema.default("staging"),
  });
  return {
    trustedAuthors: settings.TRUSTED_AUTHORS,
    milestoneTarget: settings.MILESTONE_TARGET,
    defaultTarget: settings.ISSUE_TARGET,
  };
}

export async function isTrusted(
  forge: Pick<Forge, "isByInsider">,
  policy: IssuePolicy,
  written: Authored,
): Promise<boolean> {
  const isListed = policy.trustedAuthors.some((name) => name.toLowerCase() === written.author.toLowerCase());
  return isListed || forge.isByInsider(written);
}
