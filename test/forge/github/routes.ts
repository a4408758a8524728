import { pullRoutesOf } from "./pull-routes.ts";

const REPO = "/repos/{owner}/{repo}";
const ISSUE = `${REPO}/issues/{issue_number}`;
const NOT_FOUND = [404, { message: "Not Found" }];

export const BOT = { login: "laneway-bot", type: "User" };
const INVALID = [422, { message: "Validation Failed" }];

/** What the mock knows. Records hold GitHub's own fields, and only those that matter. */
export class GitHubState {
  issues = [];
  comments = [];
  pulls = [];
  milestones = [];
  /** By issue number, the issues at the other end. */
  blockedBy = {};
  subIssues = {};
  /** The files of main now, and all that it has ever had. */
  files: string[] = [];
  history: string[] = [];
  protection: string[] = [];
  rules = [];
  statuses = [];
  checkRuns = [];
  workflowRuns = [];
  /** By the id of their workflow run. */
  jobs = {};
  /** By the id of their job. */
  logs = {};
  /** By login, for those who have a role in the repository. */
  roles = {};
  reviews = [];
  lineComments = [];
  /** The bare repository that the mock stands for, where a test needs pull requests to have real commits. */
  gitDir: string | null = null;
  /** What the rules of every branch ask for. */
  approvalsRequired = 0;

  addIssue(fields: object = {}) {
    const number = this.issues.length + 1;
    const issue = {
      number,
      title: `Change ${number}`,
      body: null,
      state: "open",
      user: { login: "maker" },
      author_association: "MEMBER",
      labels: [],
      milestone: null,
      repository_url: "https://example.com/repos/acme/shop",
      ...fields,
    };
    this.issues.push(issue);
    return issue;
  }

  /** GitHub's times have whole seconds, which a test would have to wait for. Each change here takes one. */
  touch(number: number) {
    const pull = this.pulls.find((each) => each.number === number);
    if (pull) pull.updated_at = new Date(Date.parse(pull.updated_at) + 1000).toISOString();
  }

  commentsOn(issue: number) {
    return this.comments.filter(({ issue_url }) => issue_url.endsWith(`/${issue}`));
  }
}

/** Each gets the path's and the query's parameters and the body, and gives a status and a reply. */
export function routesOf(state: GitHubState) {
  const issueOf = ({ issue_number }) => state.issues.find(({ number }) => number === Number(issue_number));
  const found = (record) => (record ? [200, record] : NOT_FOUND);
  /** A record that names no commit is on every one. */
  const on = (commit: string, records) => records.filter(({ head_sha = commit }) => head_sha === commit);
  const counted = (name: string, records) => [200, { total_count: records.length, [name]: records }];
  const isListed = (issue, { state: wanted, labels, milestone }) =>
    issue.state === wanted &&
    (labels?.split(",") ?? []).every((label) => issue.labels.includes(label)) &&
    (milestone === undefined || issue.milestone?.number === Number(milestone));

  return {
    "GET /user": () => [200, { ...BOT, user_view_type: "public" }],
    [`GET ${REPO}/installation`]: () => [200, { id: 77 }],
    [`GET ${REPO}/collaborators/{username}/permission`]: ({ username }) => [
      200,
      state.roles[username] ?? { permission: "read", role_name: "read" },
    ],
    [`POST ${REPO}/issues`]: (_, { title }) => (title === "" ? INVALID : [201, state.addIssue({ title })]),
    [`POST ${REPO}/git/refs`]: () => INVALID,
    [`GET ${REPO}`]: () => [200, { full_name: "acme/shop", default_branch: "main" }],
    [`GET ${REPO}/milestones`]: () => [200, state.milestones],
    [`GET ${REPO}/issues`]: (query) => [200, state.issues.filter((issue) => isListed(issue, query))],
    [`GET ${ISSUE}`]: (at) => found(issueOf(at)),
    [`PATCH ${ISSUE}`]: (at, body) => [200, Object.assign(issueOf(at), body)],
    [`GET ${ISSUE}/dependencies/blocked_by`]: (at) => [200, state.blockedBy[at.issue_number] ?? []],
    [`GET ${ISSUE}/sub_issues`]: (at) => [200, state.subIssues[at.issue_number] ?? []],
    [`GET ${ISSUE}/comments`]: (at) => [200, state.commentsOn(at.issue_number)],
    [`POST ${ISSUE}/comments`]: ({ issue_number }, { body }) => {
      const issue_url = `https://example.com/issues/${issue_number}`;
      state.comments.push({ id: state.comments.length + 1, user: BOT, issue_url, body });
      state.touch(Number(issue_number));
      return [201, state.comments.at(-1)];
    },
    [`PATCH ${REPO}/issues/comments/{comment_id}`]: ({ comment_id }, body) => [
      200,
      Object.assign(state.comments[comment_id - 1], body),
    ],
    ...pullRoutesOf(state, BOT),
    [`GET ${REPO}/contents/{path}`]: ({ path }) => found(state.files.includes(path) && [{ type: "file", path }]),
    [`GET ${REPO}/commits`]: ({ path }) => [200, state.history.includes(path) ? [{}] : []],
    [`GET ${REPO}/branches/{branch}`]: () => [
      200,
      { protection: { required_status_checks: { contexts: state.protection } } },
    ],
    [`GET ${REPO}/rules/branches/{branch}`]: () => [200, state.rules],
    [`GET ${REPO}/commits/{ref}/statuses`]: ({ ref }) => [200, on(ref, state.statuses)],
    [`GET ${REPO}/commits/{ref}/check-runs`]: ({ ref }) => counted("check_runs", on(ref, state.checkRuns)),
    [`GET ${REPO}/actions/runs`]: ({ head_sha }) => counted("workflow_runs", on(head_sha, state.workflowRuns)),
    [`GET ${REPO}/actions/runs/{run_id}/jobs`]: ({ run_id }) => counted("jobs", state.jobs[run_id] ?? []),
    [`GET ${REPO}/actions/jobs/{job_id}/logs`]: ({ job_id }) => [302, state.logs[job_id]],
  };
}
