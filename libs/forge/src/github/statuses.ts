import { when, type CiStatus } from "../forge.ts";
import { logTail } from "../log-tail.ts";
import type { GitHubApi } from "./octokit.ts";

const CONCLUSIONS: Record<string, CiStatus["state"]> = {
  success: "green",
  neutral: "skipped",
  skipped: "skipped",
  cancelled: "undecided",
  stale: "undecided",
  action_required: "undecided",
};

interface WorkflowRun {
  id: number | bigint;
  name?: string | null;
  workflow_id: number;
  event: string;
  conclusion: string | null;
  html_url: string;
}

function stateOf(conclusion: string | null): CiStatus["state"] {
  return conclusion === null ? "pending" : (CONCLUSIONS[conclusion] ?? "red");
}

function byId(a: { id: number | bigint }, b: { id: number | bigint }): number {
  return Number(a.id) - Number(b.id);
}

function words(...parts: (string | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** GitHub has three kinds: commit statuses, check runs, and the workflow runs that make check runs as they go. */
export async function readStatuses(api: GitHubApi, commit: string): Promise<CiStatus[]> {
  const posted = await commitStatuses(api, commit);
  // Workflows are read before their jobs, so that one which has ended has all of its jobs in the answer.
  const runs = await workflowRuns(api, commit).catch(when([403, 404], null));
  const checks = await checkRuns(api, commit).catch((error: unknown) => {
    // A fine-grained token cannot be given the right to read check runs. It can read those of Actions as jobs.
    const workflows = when([403], runs)(error);
    if (workflows === null) throw error;
    return jobsOf(api, workflows);
  });
  return [...posted, ...withoutSuperseded(checks), ...(runs ?? []).flatMap(statusOfWorkflow)];
}

async function commitStatuses({ client, pages }: GitHubApi, ref: string): Promise<CiStatus[]> {
  const posted = await client.paginate("GET /repos/{owner}/{repo}/commits/{ref}/statuses", { ...pages, ref });
  const newest = new Map(posted.toReversed().map((status) => [status.context, status]));
  return [...newest.values()].map(({ context, state, description, target_url }) => ({
    name: context,
    state: state === "success" ? "green" : state === "failure" || state === "error" ? "red" : "pending",
    detail: words(description, target_url),
  }));
}

/** The newest run of each workflow for each event. */
async function workflowRuns({ client, pages }: GitHubApi, head_sha: string): Promise<WorkflowRun[]> {
  const runs = await client.paginate("GET /repos/{owner}/{repo}/actions/runs", { ...pages, head_sha });
  const oldestFirst = runs.toSorted(byId);
  return [...new Map(oldestFirst.map((run) => [`${run.workflow_id} ${run.event}`, run])).values()];
}

async function checkRuns({ client, pages }: GitHubApi, ref: string): Promise<CiStatus[]> {
  const runs = await client.paginate("GET /repos/{owner}/{repo}/commits/{ref}/check-runs", { ...pages, ref });
  return runs.toSorted(byId).map(({ id, app, name, conclusion, output, html_url }) => ({
    name,
    state: stateOf(conclusion),
    detail: words(conclusion, output.title, output.summary, html_url),
    // A job of Actions has the id of its check run.
    job: app?.slug === "github-actions" ? String(id) : undefined,
  }));
}

async function jobsOf({ client, pages }: GitHubApi, runs: readonly WorkflowRun[]): Promise<CiStatus[]> {
  const statuses: CiStatus[] = [];
  for (const run of runs) {
    const run_id = Number(run.id);
    const jobs = await client.paginate("GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs", { ...pages, run_id });
    for (const { id, name, conclusion, html_url } of jobs)
      statuses.push({ name, state: stateOf(conclusion), detail: words(conclusion, html_url), job: String(id) });
  }
  return statuses;
}

/** A job that was cancelled in favour of a later one of the same name is not waited for. */
function withoutSuperseded(oldestFirst: readonly CiStatus[]): CiStatus[] {
  return oldestFirst.filter(
    (job) => job.state !== "undecided" || oldestFirst.findLast(({ name }) => name === job.name) === job,
  );
}

/** Its jobs speak for a workflow once it has run. Until then, and if it cannot start, it may have none. */
function statusOfWorkflow({ name, conclusion, html_url }: WorkflowRun): CiStatus[] {
  const state = stateOf(conclusion);
  const mayLackJobs = state === "pending" || state === "undecided" || conclusion === "startup_failure";
  return mayLackJobs ? [{ name: `workflow ${name ?? html_url}`, state, detail: words(conclusion, html_url) }] : [];
}

/** GitHub redirects to another host, which `fetch` does not give the token. A log expires with 410. */
export async function readJobLog({ client, repo }: GitHubApi, job: string): Promise<string | null> {
  const query = { ...repo, job_id: Number(job), request: { parseSuccessResponseBody: false } };
  const reply = await client
    .request("GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs", query)
    .catch(when([403, 404, 410], null));
  return reply && logTail(reply.data as ReadableStream<Uint8Array>);
}
