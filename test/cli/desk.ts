import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inject, onTestFinished, vi } from "vitest";

const BIN = fileURLToPath(new URL("../../bin/laneway.js", import.meta.url));
const PATIENCE = { timeout: 90_000, interval: 50 };

/** Writes a line per start into the task's file, and waits for as long as `hold` is there. */
const AGENT = `
case $LANEWAY_ROLE in
  *review) echo '{"verdict":"accept"}' > "$LANEWAY_RESULT"; exit;;
  plan) echo '{"tasks":[{"id":"planned","scope":["*.txt"]}]}' > "$LANEWAY_RESULT"; exit;;
esac
printf '\\033]0;title\\007working on %s\\n' "$LANEWAY_TASK"
[ -e "$1/broken" ] && exit 7
echo started >> "$LANEWAY_TASK.txt"
echo $$ > "$1/$LANEWAY_TASK.pid"
while [ -e "$1/hold" ]; do sleep 0.05; done
`;

/** A user's repository, home and built `laneway` command, all gone when the test ends. */
export class Desk {
  readonly dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "laneway-cli-")));
  readonly repo = join(this.dir, "shop");
  // Too long for a socket's path, as a real one can be.
  readonly home = join(this.dir, "a long way down ".repeat(6), "home");
  readonly env = {
    PATH: `${process.env.PATH}:${inject("natsFolder")}`,
    HOME: this.dir,
    LANEWAY_HOME: this.home,
    LANEWAY_SANDBOX: "off",
  };

  constructor() {
    fs.mkdirSync(this.repo);
    fs.writeFileSync(join(this.dir, "agent.sh"), AGENT);
    this.git("init", "-q", "-b", "main");
    this.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "Start");
    onTestFinished(async () => {
      const stack = this.stack();
      if (stack && isAlive(stack.pid)) process.kill(stack.pid, "SIGTERM");
      await this.until(() => assert.deepEqual(this.processes(), []));
      fs.rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  git(...args: string[]) {
    return execFileSync("git", args, { cwd: this.repo, env: this.env, encoding: "utf8" });
  }

  /** Writes a plan of tasks that each make `<id>.txt`, and returns its path. */
  plan(ids: string[], fields = {}) {
    const agents = { build: { command: ["sh", join(this.dir, "agent.sh"), this.dir] } };
    const tasks = ids.map((id) => ({ id, scope: [`${id}.txt`] }));
    const file = join(this.repo, `${ids.join("-")}.json`);
    fs.writeFileSync(file, JSON.stringify({ target: "work", agents, tasks, ...fields }));
    return file;
  }

  set(flag: "hold" | "broken", on: boolean) {
    if (on) fs.writeFileSync(join(this.dir, flag), "");
    else fs.rmSync(join(this.dir, flag));
  }

  start(args: string[], env = {}) {
    return this.#spawn(process.execPath, [BIN, ...args], env);
  }

  /** Both of the command's streams arrive as `stdout`, as a person would see them. */
  startOnTerminal(args: string[], env = {}) {
    const command = [process.execPath, BIN, ...args].map((word) => `'${word}'`).join(" ");
    return this.#spawn("script", ["-qec", `exec ${command}`, "/dev/null"], env);
  }

  #spawn(program: string, args: string[], env: object) {
    const child = spawn(program, args, { cwd: this.repo, env: { ...this.env, ...env } });
    const output = { stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
    onTestFinished(() => void child.kill("SIGTERM"));
    const exited = new Promise<{ status: number | null } & typeof output>((resolve) => {
      child.on("close", (status) => resolve({ status, ...output }));
    });
    return { child, output, exited };
  }

  laneway(...args: string[]) {
    return this.start(args).exited;
  }

  /** The command's JSON, with its exit status as `exit`. */
  async json(...args: string[]) {
    const { status, stdout } = await this.laneway(...args, "--json");
    return { ...JSON.parse(stdout), exit: status };
  }

  until<Value>(probe: () => Value | Promise<Value>) {
    return vi.waitFor(probe, PATIENCE);
  }

  /** The process id of the task's agent, once that has written its file. */
  agentOf(task: string) {
    return this.until(() => {
      const pid = Number(fs.readFileSync(join(this.dir, `${task}.pid`), "utf8"));
      assert.ok(pid > 0);
      return pid;
    });
  }

  stack(): { url: string; token: string; pid: number } | undefined {
    const file = join(this.home, "stack/gateway.json");
    return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : undefined;
  }

  #seen = new Set<number>();

  /** Takes note of the stack's processes as they are now, for `processes` to look for later. */
  notice() {
    const table = processTable();
    const family = [this.stack()!.pid];
    for (const parent of family) family.push(...table.filter(({ ppid }) => ppid === parent).map(({ pid }) => pid));
    for (const pid of family) this.#seen.add(pid);
  }

  /** The live processes that were noticed, or that name this desk's folder. */
  processes() {
    const mine = processTable().filter(({ pid, command }) => this.#seen.has(pid) || command.includes(this.dir));
    return mine.map(({ command }) => command);
  }
}

function processTable() {
  const rows = execFileSync("ps", ["-Awwo", "pid=,ppid=,stat=,command="], { encoding: "utf8" }).trim().split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state!.startsWith("Z"))
    .map(([pid, ppid, , ...command]) => ({ pid: Number(pid), ppid: Number(ppid), command: command.join(" ") }));
}

export function isAlive(pid: number) {
  return processTable().some((row) => row.pid === pid);
}
