import { existsSync } from "node:fs";
import { mkdir, realpath, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LaneFailure } from "@laneway/domain";
import { CLOUDS, credentialsOf } from "../login/clouds.ts";
import { usersFolder } from "./agent-settings.ts";
import type { Loan } from "./loan.ts";
import { disguiseBetween } from "./login-content.ts";
import type { AgentFolder, Variables } from "./needs.ts";
import { locateProgram } from "./readiness.ts";
import { removeInside } from "./remove-inside.ts";
import { secretsInText } from "./secrets.ts";
import { SharedLogin } from "./shared-login.ts";

export interface HomeOwner {
  signal: AbortSignal;
  /** Gets every secret before the agent can print it, apart from a token that the agent has just renewed. */
  mask(secrets: readonly string[]): void;
}

/** What a lane's home holds for one run of an agent. */
export class AgentHome {
  /** The user's folders to which links in the home lead, and the files that its variables name. */
  readonly readable: string[];
  readonly #logins: SharedLogin[] = [];

  private constructor(
    readonly dir: string,
    private readonly loan: Loan,
    private readonly owner: HomeOwner,
  ) {
    this.readable = [...loan.namedFiles];
  }

  static async furnish(dir: string, loan: Loan, owner: HomeOwner): Promise<AgentHome> {
    const home = new AgentHome(await realpath(dir), loan, owner);
    owner.mask(loan.secrets);
    try {
      await home.#empty();
      for (const folder of loan.folders) await home.#fill(folder);
    } catch (error) {
      await home.clear();
      throw error;
    }
    return home;
  }

  get variables(): Variables {
    return this.loan.lanes.variables;
  }

  /** Adds how to mend a failure that lies with the machine's set-up. */
  withFix(error: LaneFailure): LaneFailure {
    const { failure } = error;
    const { needs, env, logIn } = this.loan;
    const adding = (fix: string): LaneFailure => new LaneFailure({ ...failure, message: `${failure.message}\n${fix}` });
    const isMissing = failure.code === "agent.spawn_failed" && locateProgram(needs, env) === null;
    if (isMissing && needs.variables) return adding(needs.howToInstall);
    if (failure.code !== "agent.auth") return error;
    // Of two lanes that renew at one moment, one is refused. The next lane starts with the other's renewal.
    if (this.#logins.some((login) => login.renewedElsewhere))
      return new LaneFailure({ code: "worker.failed", message: "The agent's log-in was renewed while it was in use." });
    if (logIn.caveat) return adding(`${logIn.caveat.message} ${logIn.caveat.action}`);
    const cloud = logIn.clouds?.find((each) => credentialsOf(each) === logIn.source);
    return adding(cloud ? CLOUDS[cloud].howToLogIn : needs.howToLogIn);
  }

  /** Hands back a renewed log-in, and leaves none for the `setup` that runs in this home next. */
  async clear(): Promise<void> {
    await Promise.all(this.#logins.map((login) => login.end()));
    await this.#empty();
  }

  async #empty(): Promise<void> {
    for (const { path, settings = [], libraries = [] } of this.loan.folders) {
      for (const owned of path === "." ? [...settings, ...libraries] : [path]) await removeInside(this.dir, owned);
    }
  }

  async #fill(folder: AgentFolder): Promise<void> {
    const { env, users, lanes } = this.loan;
    const [from, to] = [usersFolder(folder, env), join(this.dir, folder.path)];
    await mkdir(to, { recursive: true, mode: 0o700 });
    for (const name of folder.settings ?? []) {
      const text = lanes.files[join(folder.path, name)];
      if (text !== undefined) await writeFile(join(to, name), text, { mode: 0o600, flag: "wx" });
    }
    if (!users.local) return;

    for (const name of (folder.libraries ?? []).filter((each) => existsSync(join(from, each)))) {
      await symlink(join(from, name), join(to, name));
      this.readable.push(join(from, name));
    }
    if (folder.login !== undefined) await this.#shareLogin(join(folder.path, folder.login), join(from, folder.login));
  }

  async #shareLogin(path: string, usersFile: string): Promise<void> {
    const { users, lanes } = this.loan;
    const [original, lent] = [users.files[path], lanes.files[path]];
    if (original === undefined || lent === undefined) return;
    const login = await SharedLogin.lend({
      usersFile,
      lanesFile: join(this.dir, path),
      disguise: disguiseBetween(original, lent),
      signal: this.owner.signal,
      onContent: (text) => this.owner.mask(secretsInText(text)),
    });
    if (login) this.#logins.push(login);
  }
}
