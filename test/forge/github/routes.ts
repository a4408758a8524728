const REPO = "/repos/{owner}/{repo}";
const ISSUE = `${REPO}/issues/{issue_number}`;
const NOT_FOUND = [404, { message: "Not Found" }];

export const BOT = { login: "laneway-bot", type: "User" };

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

  commentsOn(issue: number) {
    return this.comments.filter(({ issue_url }) => issue_url.endsWith(`/${issue}`));
  }
}

/** Each gets the path's and the query's parameters and the body, and gives a status and a reply. */
export function routesOf(state: GitHubState) {
  const issueOf = ({ issue_number }) => state.issues.find(({ number }) => number === Number(issue_number));
  const pullOf = ({ pull_number }) => state.pulls.find(({ number }) => number === Number(pull_number));
  const found = (record) => (record ? [200, record] : NOT_FOUND);
  const isListed = (issue, { state: wanted, labels, milestone }) =>
    issue.state === wanted &&
    (labels?.split(",") ?? []).every((label) => issue.labels.includes(label)) &&
    (milestone === undefined || issue.milestone?.number === Number(milestone));

  return {
    "GET /user": () => [200, { ...BOT, user_view_type: "public" }],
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
      return [201, state.comments.at(-1)];
    },
    [`PATCH ${REPO}/issues/comments/{comment_id}`]: ({ comment_id }, body) => [
      200,
      Object.assign(state.comments[comment_id - 1], body),
    ],
    [`GET ${REPO}/pulls`]: ({ state: wanted, head, base }) => [
      200,
      state.pulls.filter(
        (pull) => pull.state === wanted && (!head || (pull.head.label === head && pull.base.ref === base)),
      ),
    ],
    [`POST ${REPO}/pulls`]: (_, { head, base, ...fields }) => {
      const number = 1000 + state.pulls.length;
      const ends = { head: { label: `acme:${head}` }, base: { ref: base } };
      const names = { number, node_id: `PR_${number}`, html_url: `https://example.com/pull/${number}` };
      state.pulls.push({ ...names, ...ends, ...fields, state: "open" });
      return [201, state.pulls.at(-1)];
    },
    [`GET ${REPO}/pulls/{pull_number}`]: (at) => found(pullOf(at)),
    [`PATCH ${REPO}/pulls/{pull_number}`]: (at, body) => [200, Object.assign(pullOf(at), body)],
    [`GET ${REPO}/contents/{path}`]: ({ path }) => found(state.files.includes(path) && [{ type: "file", path }]),
    [`GET ${REPO}/commits`]: ({ path }) => [200, state.history.includes(path) ? [{}] : []],
    [`GET ${REPO}/branches/{branch}`]: () => [
      200,
      { protection: { required_status_checks: { contexts: state.protection } } },
    ],
    [`GET ${REPO}/rules/branches/{branch}`]: () => [200, state.rules],
    [`GET ${REPO}/commits/{ref}/statuses`]: () => [200, state.statuses],
    [`GET ${REPO}/commits/{ref}/check-runs`]: () => [
      200,
      { total_count: state.checkRuns.length, check_runs: state.checkRuns },
    ],
  };
}
