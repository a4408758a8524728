import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Environment } from "@laneway/runtime";
import { until } from "./fixtures.ts";
import type { ServiceName } from "./stack.ts";

const BIN = fileURLToPath(new URL("../../bin/laneway.js", import.meta.url));

export interface LogLine {
  level: string;
  msg: string;
  [field: string]: unknown;
}

/** Whatever is not JSON was printed by a crash. */
function logLineOf(text: string): LogLine {
  return text.startsWith("{") && text.endsWith("}") ? JSON.parse(text) : { level: "error", msg: text };
}

/** One `laneway serve`. It can be started again after it has died, with the home that it left behind. */
export class ServiceProcess {
  /** Of all its lives. */
  readonly logs: LogLine[] = [];
  url = "";
  #child!: ChildProcess;
  #exited!: Promise<number | null>;

  constructor(
    readonly name: ServiceName,
    readonly env: Environment,
  ) {}

  /** Resolves once it listens, which it does whether or not Postgres and NATS are there. */
  async start() {
    const child = spawn(process.execPath, [BIN, "serve", this.name], {
      env: this.env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.#child = child;
    this.#exited = once(child, "exit").then(([status]) => status);
    this.url = await new Promise((resolve, reject) => {
      createInterface(child.stderr).on("line", (text) => {
        const line = logLineOf(text);
        this.logs.push(line);
        if (line.msg === "listening") resolve(String(line.url));
      });
      child.on("close", () => reject(new Error(`${this.name} did not start: ${JSON.stringify(this.logs.slice(-5))}`)));
    });
  }

  async ready() {
    await until(async () => (await fetch(`${this.url}/readyz`)).ok);
  }

  /** Only the service itself, as the kernel does when memory runs out. A `git push` that it has started goes on. */
  async kill() {
    this.#child.kill("SIGKILL");
    await this.#exited;
  }

  /** Resolves to its exit status. */
  terminate() {
    this.#child.kill("SIGTERM");
    return this.#exited;
  }

  /** The most that has been resident in this life. Linux only. */
  peakMemoryBytes() {
    return 1024 * Number(/^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${this.#child.pid}/status`, "utf8"))![1]);
  }

  /** What is resident now. Linux only. */
  memoryBytes() {
    return 1024 * Number(/^VmRSS:\s+(\d+)/m.exec(readFileSync(`/proc/${this.#child.pid}/status`, "utf8"))![1]);
  }

  freeze() {
    this.#child.kill("SIGSTOP");
  }

  thaw() {
    this.#child.kill("SIGCONT");
  }

  /** The code with which it has ended a lane, once it has. */
  async codeOf(lane: string) {
    return (await until(() => this.logs.find((line) => line.msg === "lane ended" && line.lane === lane))).code;
  }
}
