import type { Client } from "@laneway/client";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { issueSettings } from "../forge/issue-settings.ts";
import type { PlanFlags } from "../plan-flags.ts";
import { prepareSubmission } from "../run/submission.ts";
import { isRemote, withSession } from "../session.ts";
import { note, printResult, type OutputOptions } from "../terminal/output.ts";
import { addedWatchView, watchesView } from "../views/watches.ts";

interface WatchOptions extends OutputOptions, Pick<PlanFlags, "agent" | "repo" | "target"> {
  every?: string;
  cron?: string;
  timezone?: string;
  label?: string[];
  milestone?: string;
  all?: boolean;
}

const USAGE = {
  add: "laneway watch add NAME [FILE] --every 5m --label ready",
  list: "laneway watch list [--all]",
  remove: "laneway watch remove NAME",
};

export default async function watch(
  action: keyof typeof USAGE,
  name: string | undefined,
  file: string | undefined,
  options: WatchOptions,
): Promise<ExitStatus> {
  const usage = `Write: ${USAGE[action]}`;
  if ((action === "list") !== (name === undefined))
    throw usageError(`${action} takes ${action === "list" ? "no" : "a"} name.`, usage);
  const { every, cron, timezone, label, milestone, agent, repo, target } = options;
  const isForAdding = [file, every, cron, timezone, label, milestone, agent, repo, target].some(Boolean);
  if (action !== "add" && isForAdding) throw usageError("A plan, a schedule and issues are for adding a watch.", usage);

  if (name === undefined) await withSession(({ client }) => list(client, options));
  else if (action === "add") await add(name, file, options);
  else await withSession(({ client }) => remove(client, name, options));
  return EXIT.done;
}

async function add(name: string, file: string | undefined, options: WatchOptions): Promise<void> {
  const { every, cron, label: labels, milestone, agent, repo, target } = options;
  if ((every === undefined) === (cron === undefined))
    throw usageError("A watch needs one schedule.", 'Give either --every, such as 5m, or --cron, such as "0 3 * * *".');
  const issues = (labels ?? milestone) === undefined ? undefined : { labels, milestone };
  if (!issues && file === undefined)
    throw usageError(
      "There is nothing to watch.",
      "Name a plan file to submit, or select issues with --label or --milestone.",
    );

  const flags = { agent, repo, target };
  const { document: plan } = issues
    ? await issueSettings(file, flags, { toPreview: false, keepsTarget: true })
    : await prepareSubmission(file, flags);
  // Whoever writes "at three" means by their own clock.
  const timezone = options.timezone ?? (cron && Intl.DateTimeFormat().resolvedOptions().timeZone);
  const body = { name, every, cron, timezone, issues, plan };
  const added = await withSession(({ client }) => client.call("addWatch", { body }));
  printResult(options, added, () => addedWatchView(added));
  if (!isRemote())
    note("On this machine, watches tick only while `laneway up` hosts the stack, and use its environment.");
}

async function list(client: Client, options: WatchOptions): Promise<void> {
  const items = await client.watches({ ended: options.all });
  printResult(options, { items, next: null }, () => watchesView(items));
}

async function remove(client: Client, name: string, options: WatchOptions): Promise<void> {
  const removed = await client.call("removeWatch", { watch: name });
  printResult(options, removed, () => `Removed ${removed.name}. The runs that it has submitted go on.`);
}
