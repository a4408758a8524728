import { execFile } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { removeTree } from "@laneway/workspace";
import { inject, onTestFinished } from "vitest";
import { until } from "../kit/fixtures.ts";

export const TARGET = "laneway/work";
/** Real installs on a slow machine. */
export const PATIENCE_MS = 15 * 60_000;

const BIN = fileURLToPath(new URL("../../bin/laneway.js", import.meta.url));
const NOBODY = 65534;
/** What a machine may need in order to reach its registry. */
const NETWORK_SETTINGS = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(https?|no)_proxy|npm_config_registry)$/i;

/** The builder runs its task's prompt as a shell script, and the reviewer accepts. */
const AGENT = `
if [ "$LANEWAY_ROLE" = review ]; then echo '{"verdict":"accept"}' > "$LANEWAY_RESULT"; exit; fi
sed -n '/^#!script$/,/^#!end$/p' > "$TMPDIR/script"
exec sh -e "$TMPDIR/script"
`;

export function scriptedTask(id: string, scope: string[], script: string, fields: object = {}) {
  return { id, scope, prompt: `#!script\n${script}\n#!end`, ...fields };
}

/** Shell that writes a file. */
export function write(path: string, text: string) {
  return `mkdir -p ${dirname(path)}; cat > ${path} <<'END'\n${text}\nEND`;
}

/** An ordinary user's checkout and home. Under root, that user is `nobody`, with a home that lasts for one test. */
export class Project {
  // The sandbox hides /tmp, where no real home is.
  readonly home = fs.mkdtempSync("/var/tmp/laneway-project-");
  readonly dir = join(this.home, "project");
  readonly env: Record<string, string | undefined> = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK_SETTINGS.test(name))),
    PATH: [join(this.home, ".local/bin"), dirname(process.execPath), "/usr/bin", "/bin", inject("natsFolder")].join(
      ":",
    ),
    HOME: this.home,
    LANEWAY_SANDBOX: "required",
  };
  readonly #user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

  /** `prepare` is what the maintainer ran before their first commit. */
  static async create(files: Record<string, string>, prepare = "") {
    const project = new Project();
    onTestFinished(() => removeTree(project.home));
    if (project.#user.uid) fs.chownSync(project.home, NOBODY, NOBODY);
    await project.#shell("mkdir project", project.home);
    for (const [path, text] of Object.entries(files)) await project.shell(write(path, text));
    await project.shell(`
      git config --global user.name Maintainer
      git config --global user.email maintainer@example.com
      git init -q -b main
      ${prepare}
      git add -A
      git commit -q -m Start`);
    return project;
  }

  /** Runs a script as the user, and returns what it prints. It throws if the script fails. */
  shell(script: string) {
    return this.#shell(script, this.dir);
  }

  async #shell(script: string, cwd: string) {
    try {
      const { stdout } = await promisify(execFile)("sh", ["-ec", script], { cwd, env: this.env, ...this.#user });
      return stdout.trim();
    } catch (error) {
      const { stdout, stderr } = error as { stdout: string; stderr: string };
      throw new Error(`${script}\nfailed, and printed:\n${stderr}\n${stdout}`, { cause: error });
    }
  }

  /** Tries the plan with `doctor --run`, runs it, and waits until the local stack has gone. Both have to succeed. */
  async land(fields: object) {
    const plan = { target: TARGET, parallel: 2, agents: { build: { command: ["sh", "-c", AGENT] } }, ...fields };
    fs.writeFileSync(join(this.home, "plan.json"), JSON.stringify({ ...plan, repo: this.dir }), { mode: 0o644 });
    try {
      const doctor = JSON.parse(await this.laneway("doctor ../plan.json --run --json"));
      const report = JSON.parse(await this.laneway("run ../plan.json --json"));
      const rounds = Object.fromEntries(
        report.tasks.map(({ id, outcome, round }) => [id, `${outcome} in round ${round}`]),
      );
      return { doubts: doctor.checks.filter(({ state }) => state !== "ok"), warnings: report.warnings, rounds };
    } finally {
      await until(async () => (await this.processes()).length === 0);
    }
  }

  /** Puts `laneway` on the user's PATH. */
  installCommand() {
    return this.shell(`mkdir -p ~/.local/bin && ln -s '${BIN}' ~/.local/bin/laneway`);
  }

  laneway(args: string) {
    return this.shell(`'${process.execPath}' '${BIN}' ${args}`);
  }

  /** The command lines of the processes that name a path in this home, as every server here does. */
  async processes() {
    const { stdout } = await promisify(execFile)("ps", ["-Awwo", "command="]);
    return stdout.split("\n").filter((line) => line.includes(this.home));
  }

  async landedFiles() {
    return (await this.shell(`git diff --name-only main ${TARGET}`)).split("\n");
  }
}
