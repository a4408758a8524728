import { randomBytes } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, Repository, until, type Files, type Scene } from "../kit/index.ts";
import type { GiteaServer, User } from "./gitea/server.ts";
import type { MockGitHub } from "./github/mock.ts";
import { addReview, squashMerge } from "./github/pull-routes.ts";
import { gitSettings } from "./github/stack.ts";

// A repository on either forge, as its people see it. `staging` takes only pull requests that one of them has approved.

export interface Pull {
  number: number;
  task: string;
  branch: string;
  head: string;
  base: string;
  state: "open" | "closed" | "merged";
}

export interface LineComment {
  path: string;
  body: string;
}

/** What is the same on both, since it is only git. */
abstract class Shop {
  abstract readonly repo: string;
  /** For the workers. */
  abstract readonly env: Record<string, string>;

  constructor(protected readonly person: Repository) {}

  abstract pulls(): Promise<Pull[]>;

  /** The newest, once `matches` holds for it. */
  pullOf(task: string, matches = (pull: Pull): unknown => pull.state === "open") {
    return until(async () => {
      const pull = (await this.pulls()).findLast((each) => each.task === task);
      return pull && matches(pull) ? pull : undefined;
    });
  }

  push(branch: string, files: Files) {
    return this.person.push(branch, files);
  }

  /** In a clone that has just fetched every branch, and every pull request's head. */
  git(...args: string[]) {
    const refspecs = ["+refs/heads/*:refs/remotes/origin/*", "+refs/pull/*:refs/remotes/pull/*"];
    git(this.person.clone, "fetch", "--quiet", "origin", ...refspecs);
    return git(this.person.clone, ...args);
  }

  /** What the forge shows as the pull request's changes. */
  filesOf({ base, head }: Pull) {
    return this.git("diff", "--name-only", `origin/${base}...${head}`).split("\n");
  }
}

const taskOf = (branch: string) => branch.replace(/^laneway-pr\/\w+\/\d+-/, "");

export class GiteaShop extends Shop {
  readonly name = `shop-${randomBytes(4).toString("hex")}`;
  readonly repo: string;
  readonly env: Record<string, string>;

  private constructor(
    scene: Scene,
    readonly gitea: GiteaServer,
  ) {
    super(scene.repo);
    this.repo = `${gitea.url}/maker/${this.name}.git`;
    const token = join(scene.dir, "token");
    writeFileSync(token, gitea.tokens.robot);
    const files = { LANEWAY_FORGE_TOKEN_FILE: token, LANEWAY_GIT_TOKEN_FILE: token };
    this.env = { LANEWAY_FORGE: "gitea", LANEWAY_FORGE_URL: gitea.url, ...files };
  }

  static async open(scene: Scene, gitea: GiteaServer, { protect = true } = {}) {
    const shop = new GiteaShop(scene, gitea);
    await shop.api("POST", "/user/repos", { name: shop.name, default_branch: "main" });
    await shop.api("PUT", "collaborators/robot", { permission: "write" });
    git(scene.repo.clone, "remote", "set-url", "origin", shop.repo.replace("//", `//maker:${gitea.tokens.maker}@`));
    git(scene.repo.clone, "push", "--quiet", "origin", "HEAD:refs/heads/main", "HEAD:refs/heads/staging");
    // Gitea takes note of a push in the background.
    await until(async () => !(await shop.api("GET", `/repos/maker/${shop.name}`)).empty);
    if (protect) await shop.api("POST", "branch_protections", { rule_name: "staging", required_approvals: 1 });
    return shop;
  }

  api(method: string, path: string, body?: object, user: User = "maker") {
    return this.gitea.api(method, path.startsWith("/") ? path : `/repos/maker/${this.name}/${path}`, body, user);
  }

  /** The next push to a task's branch takes effect, but whoever has pushed hears nothing of that until `release`. */
  holdNextPush() {
    const gitDir = join(this.gitea.dir, "data/gitea-repositories/maker", `${this.name}.git`);
    const [hook, held] = [join(gitDir, "hooks/post-receive.d/hold"), join(gitDir, "held")];
    const shell = `grep -q refs/heads/laneway-pr/ && mkdir "${held}" 2>/dev/null || exit 0
while [ -d "${held}" ]; do sleep 0.05; done`;
    writeFileSync(hook, `#!/bin/sh\n${shell}\n`, { mode: 0o755 });
    return {
      reached: () => until(() => existsSync(held)),
      release: () => [hook, held].forEach((path) => rmSync(path, { recursive: true })),
    };
  }

  async pulls() {
    const pulls = await this.api("GET", "pulls?state=all&sort=oldest");
    return pulls.map(({ number, head, base, state, merged }) => {
      const branch = head.label;
      return {
        number,
        task: taskOf(branch),
        branch,
        head: head.sha,
        base: base.label,
        state: merged ? "merged" : state,
      };
    });
  }

  async requestChanges(pull: number, body: string, onLines: LineComment[] = [], user: User = "maker") {
    const comments = onLines.map((comment) => ({ ...comment, new_position: 1 }));
    await this.api("POST", `pulls/${pull}/reviews`, { event: "REQUEST_CHANGES", body, comments }, user);
  }

  async approve(pull: number) {
    await this.api("POST", `pulls/${pull}/reviews`, { event: "APPROVED" });
  }

  async comment(pull: number, body: string, user: User = "maker") {
    await this.api("POST", `issues/${pull}/comments`, { body }, user);
  }

  /** Gitea needs a moment to find that a pull request can be merged. */
  async merge(pull: number, method = "squash", deletesBranch = false) {
    const request = { Do: method, delete_branch_after_merge: deletesBranch };
    await until(() =>
      this.api("POST", `pulls/${pull}/merge`, request).then(
        () => true,
        () => false,
      ),
    );
  }

  async report(commit: string, state: "success" | "failure" | "pending", description = "") {
    await this.api("POST", `statuses/${commit}`, { context: "test", state, description });
  }

  /** What Laneway has written, with the file of each comment that is on a line. */
  async replies(pull: number) {
    const isRobots = ({ user }) => user.login === "robot";
    const reviews = (await this.api("GET", `pulls/${pull}/reviews`)).filter(isRobots);
    const onLines = await Promise.all(reviews.map(({ id }) => this.api("GET", `pulls/${pull}/reviews/${id}/comments`)));
    const comments = (await this.api("GET", `issues/${pull}/comments`)).filter(isRobots);
    return [...onLines.flat(), ...comments].map(({ path = null, body }) => ({ path, body }));
  }
}

export class GitHubShop extends Shop {
  readonly repo: string;
  readonly env: Record<string, string>;

  constructor(
    scene: Scene,
    readonly github: MockGitHub,
  ) {
    super(scene.repo);
    this.repo = github.repo;
    this.env = { ...github.env, ...gitSettings(github, scene.repo.url) };
    github.approvalsRequired = 1;
    scene.repo.git("branch", "staging", "main");
    scene.repo.hook("update", '[ "$1" != refs/heads/staging ]');
  }

  async pulls() {
    return this.github.pulls.map(({ number, head, base, state, merged_at }) => {
      const branch = head.ref;
      return {
        number,
        task: taskOf(branch),
        branch,
        head: head.sha,
        base: base.ref,
        state: merged_at ? "merged" : state,
      };
    });
  }

  async requestChanges(pull: number, body: string, onLines: LineComment[] = [], user: User = "maker") {
    const comments = onLines.map((comment) => ({ ...comment, line: 1 }));
    // A stranger's review does not count towards the rules, as one that only comments does not.
    const state = user === "stranger" ? "COMMENTED" : "CHANGES_REQUESTED";
    addReview(this.github, pull, { state, body, ...accountOf(user) }, comments);
  }

  async approve(pull: number) {
    addReview(this.github, pull, { state: "APPROVED" });
  }

  async comment(pull: number, body: string, user: User = "maker") {
    const { comments } = this.github;
    comments.push({
      id: comments.length + 1,
      issue_url: `https://example.com/issues/${pull}`,
      body,
      ...accountOf(user),
    });
    this.github.touch(pull);
  }

  async merge(pull: number) {
    squashMerge(this.github, pull);
  }

  /** As a job of Actions, whose log has the description. */
  async report(head_sha: string, conclusion: "success" | "failure", description = "") {
    const id = this.github.checkRuns.length + 1;
    this.github.checkRuns.push({ id, head_sha, name: "test", conclusion, app: { slug: "github-actions" } });
    this.github.logs[id] = description;
  }

  async replies(pull: number) {
    const onLines = this.github.lineComments.filter((comment) => comment.pull === pull && comment.in_reply_to_id);
    const comments = this.github.commentsOn(pull).filter(({ user }) => user.login === "laneway-bot");
    return [...onLines, ...comments].map(({ path = null, body }) => ({ path, body }));
  }
}

function accountOf(login: User) {
  return { user: { login }, author_association: login === "stranger" ? "NONE" : "MEMBER" };
}
