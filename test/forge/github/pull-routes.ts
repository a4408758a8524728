import { git } from "../../kit/index.ts";
import type { GitHubState } from "./routes.ts";

const PULLS = "/repos/{owner}/{repo}/pulls";
const PULL = `${PULLS}/{pull_number}`;
const INVALID = [422, { message: "Validation Failed" }];

/** Follows the branches of the open pull requests, and keeps each one's head under `refs/pull`, as GitHub does. */
function followBranches({ gitDir, pulls }: GitHubState) {
  if (gitDir === null) return;
  const heads = git(gitDir, "for-each-ref", "--format=%(refname:strip=2) %(objectname)", "refs/heads");
  const commits = Object.fromEntries(heads.split("\n").map((line) => line.split(" ")));
  for (const pull of pulls.filter(({ state }) => state === "open")) {
    const commit = commits[pull.head.ref];
    if (!commit || !commits[pull.base.ref]) pull.state = "closed";
    if (!commit || commit === pull.head.sha) continue;
    pull.head.sha = commit;
    git(gitDir, "update-ref", `refs/pull/${pull.number}/head`, commit);
  }
}

function mergeableState({ reviews, approvalsRequired }: GitHubState, { number }) {
  const decisive = reviews.filter(({ pull, state }) => pull === number && state !== "COMMENTED");
  const latest = [...new Map(decisive.map(({ user, state }) => [user.login, state])).values()];
  const approvals = latest.filter((state) => state === "APPROVED").length;
  return approvals < approvalsRequired || latest.includes("CHANGES_REQUESTED") ? "blocked" : "clean";
}

/** Returns the commit that the base has got. */
export function squashMerge(state: GitHubState, number: number) {
  followBranches(state);
  const pull = state.pulls.find((each) => each.number === number);
  const base = `refs/heads/${pull.base.ref}`;
  const tree = git(state.gitDir!, "merge-tree", "--write-tree", base, pull.head.sha);
  const commit = git(state.gitDir!, "commit-tree", tree, "-p", base, "-m", `${pull.title} (#${number})`);
  git(state.gitDir!, "update-ref", base, commit);
  Object.assign(pull, { state: "closed", merged_at: pull.updated_at, merge_commit_sha: commit });
  return commit;
}

/** A review that is submitted with its comments on lines. Returns those comments. */
export function addReview(state: GitHubState, pull: number, review: object, comments: object[] = []) {
  const id = state.reviews.length + 1;
  state.reviews.push({ id, pull, body: "", user: { login: "maker" }, author_association: "MEMBER", ...review });
  state.touch(pull);
  return comments.map((comment) => {
    const { user } = state.reviews.at(-1);
    state.lineComments.push({ id: state.lineComments.length + 1, pull, pull_request_review_id: id, user, ...comment });
    return state.lineComments.at(-1);
  });
}

export function pullRoutesOf(state: GitHubState, bot: object) {
  const pullOf = ({ pull_number }) => {
    followBranches(state);
    return state.pulls.find(({ number }) => number === Number(pull_number));
  };
  const ofPull = (records, { pull_number }) => records.filter(({ pull }) => pull === Number(pull_number));

  return {
    [`GET ${PULLS}`]: ({ state: wanted, head, base, direction = "desc" }) => {
      followBranches(state);
      const found = state.pulls.filter(
        (pull) =>
          [pull.state, "all"].includes(wanted) &&
          (!head || pull.head.label === head) &&
          (!base || pull.base.ref === base),
      );
      return [200, direction === "asc" ? found : found.toReversed()];
    },
    [`POST ${PULLS}`]: (_, { head, base, ...fields }) => {
      const isTwin = state.pulls.some(
        (pull) => pull.state === "open" && pull.head.ref === head && pull.base.ref === base,
      );
      if (head === base || isTwin) return INVALID;
      const number = 1000 + state.pulls.length;
      const ends = { head: { label: `acme:${head}`, ref: head }, base: { ref: base } };
      const names = { number, node_id: `PR_${number}`, html_url: `https://example.com/pull/${number}` };
      state.pulls.push({ ...names, ...ends, ...fields, state: "open", updated_at: "2030-01-01T00:00:00Z" });
      return [201, pullOf({ pull_number: number })];
    },
    [`GET ${PULL}`]: (at) => [200, { ...pullOf(at), mergeable_state: mergeableState(state, pullOf(at)) }],
    [`PATCH ${PULL}`]: (at, { base, ...fields }) => {
      state.touch(Number(at.pull_number));
      return [200, Object.assign(pullOf(at), fields, base && { base: { ref: base } })];
    },
    [`GET ${PULL}/reviews`]: (at) => [200, ofPull(state.reviews, at)],
    [`GET ${PULL}/comments`]: (at) => [200, ofPull(state.lineComments, at)],
    [`POST ${PULL}/comments/{comment_id}/replies`]: ({ pull_number, comment_id }, { body }) => {
      const { id, path, line } = state.lineComments[comment_id - 1];
      const reply = { in_reply_to_id: id, path, line, body };
      return [201, addReview(state, Number(pull_number), { state: "COMMENTED", user: bot }, [reply])[0]];
    },
    [`PUT ${PULL}/merge-async`]: (at, { sha, merge_method }) => {
      const pull = pullOf(at);
      const mayMerge = pull.head.sha === sha && mergeableState(state, pull) === "clean";
      if (mayMerge) squashMerge(state, pull.number);
      const details = { message: "Pending", uuid: "1", merge_method, merge_action: "default", expected_head_sha: sha };
      return [202, { status: "pending", details }];
    },
    [`GET ${PULL}/merge-async/{uuid}`]: (at) => {
      const { merge_commit_sha: sha } = pullOf(at);
      const failed = { status: "failed", details: { message: "A rule is not met" } };
      return [200, sha ? { status: "merged", details: { message: "Merged", sha } } : failed];
    },
    [`PUT ${PULL}/merge`]: (at) => [200, { merged: true, sha: squashMerge(state, Number(at.pull_number)) }],
  };
}
