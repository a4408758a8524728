import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Desk } from "../../cli/desk.ts";
import { git, ScriptedAgent, type Files } from "../../kit/index.ts";
import type { GiteaServer, User } from "./server.ts";

/** A repository on Gitea, and a user's checkout of it with a starter plan and a token. */
export class Project {
  readonly desk = new Desk();
  readonly agent = new ScriptedAgent(join(this.desk.dir, "agent"));
  readonly name = `shop-${randomBytes(4).toString("hex")}`;

  private constructor(readonly gitea: GiteaServer) {}

  static async create(gitea: GiteaServer, plan: object = {}) {
    const project = new Project(gitea);
    const { desk, name, agent } = project;
    await project.api("POST", "/user/repos", { name, default_branch: "main" });
    await project.api("PUT", "collaborators/robot", { permission: "write" });
    desk.git("remote", "add", "origin", project.url);
    project.push({ "README.md": "A shop\n" });

    const tokenFile = join(desk.dir, "token");
    writeFileSync(tokenFile, `${gitea.tokens.robot}\n`);
    Object.assign(desk.env, {
      LANEWAY_FORGE: "gitea",
      LANEWAY_FORGE_URL: gitea.url,
      LANEWAY_GIT_TOKEN_FILE: tokenFile,
      GITEA_TOKEN: gitea.tokens.robot,
    });
    writeFileSync(join(desk.repo, "laneway.yaml"), JSON.stringify({ agents: { build: agent.spec }, ...plan }));
    return project;
  }

  get url() {
    return `${this.gitea.url}/maker/${this.name}.git`;
  }

  /** For git, as the owner. */
  get urlWithToken() {
    return this.url.replace("//", `//maker:${this.gitea.tokens.maker}@`);
  }

  /** The owner commits on main, and pushes. */
  push(files: Files) {
    for (const [name, text] of Object.entries(files)) {
      const file = join(this.desk.repo, name);
      mkdirSync(dirname(file), { recursive: true });
      if (text === null) rmSync(file);
      else writeFileSync(file, text);
    }
    this.desk.git("add", "--all", "--", ...Object.keys(files));
    this.desk.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Change");
    git(this.desk.repo, "push", "--quiet", this.urlWithToken, "HEAD:main");
    return this.desk.git("rev-parse", "HEAD").trim();
  }

  /** A path that does not start with a slash is the repository's. */
  api(method: string, path: string, body?: object, user: User = "maker") {
    return this.gitea.api(method, path.startsWith("/") ? path : `/repos/maker/${this.name}/${path}`, body, user);
  }

  /** Its scope is the file that the scripted agent writes for it. Returns its number. */
  async addIssue(body = "", fields: object = {}, user: User = "maker"): Promise<number> {
    const { number } = await this.api("POST", "issues", { title: "Make it so", body, ...fields }, user);
    await this.api("PATCH", `issues/${number}`, { body: `${body}\n\nScope: issue-${number}.txt` }, user);
    return number;
  }

  async comments(issue: number): Promise<string[]> {
    return (await this.api("GET", `issues/${issue}/comments`)).map(({ body }) => body);
  }

  async stateOf(issue: number): Promise<string> {
    return (await this.api("GET", `issues/${issue}`)).state;
  }

  pulls() {
    return this.api("GET", "pulls?state=all&sort=oldest");
  }

  /** Each branch's head, by its name. */
  branches() {
    const lines = this.desk.git("ls-remote", "--heads", this.url).matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm);
    return Object.fromEntries([...lines].map(([, commit, name]) => [name, commit]));
  }

  /** Gitea needs a moment to find that a pull request can be merged. */
  merge(pull: number) {
    return this.desk.until(() => this.api("POST", `pulls/${pull}/merge`, { Do: "merge" }));
  }
}
