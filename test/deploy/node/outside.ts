import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { until } from "../../kit/index.ts";
import { NODE_ADDRESS } from "./kubernetes-node.ts";

export const GIT_TOKEN = "a-git-token-for-tests";
const PORT = 8080;

/** What pods find outside the cluster: the git remotes in a folder, behind a token, and a place to meet the test. */
export class Outside {
  readonly url = `http://${NODE_ADDRESS}:${PORT}`;
  readonly #signals = new Set<string>();

  /** Shell for an agent in a pod, which defines `signal NAME` and `await NAME`. */
  readonly shell = `
    ask() { node -e 'fetch(process.argv[1]).then((reply) => process.exit(reply.ok ? 0 : 1))' "${this.url}/$1"; }
    signal() { ask "signal/$1"; }
    await() { until ask "await/$1"; do sleep 1; done; }`;

  private constructor(private readonly dir: string) {}

  static async start(dir: string) {
    const outside = new Outside(dir);
    const server = createServer((request, response) => void outside.#answer(request, response));
    await once(server.listen(PORT, NODE_ADDRESS), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    return outside;
  }

  signal(name: string) {
    this.#signals.add(name);
  }

  signalled(...names: string[]) {
    return until(() => names.every((name) => this.#signals.has(name)));
  }

  async #answer(request: IncomingMessage, response: ServerResponse) {
    const [, verb, name = ""] = request.url!.split("/");
    if (verb === "signal") this.signal(name);
    if (verb === "signal" || verb === "await") {
      await this.signalled(name).catch(() => (response.statusCode = 408));
      return response.end();
    }
    if (request.headers.authorization !== `Basic ${btoa(`x-access-token:${GIT_TOKEN}`)}`)
      return response.writeHead(401, { "www-authenticate": 'Basic realm="git"' }).end();
    return this.#serveGit(request, response);
  }

  async #serveGit(request: IncomingMessage, response: ServerResponse) {
    const [path, query = ""] = request.url!.split("?");
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: this.dir,
      GIT_HTTP_EXPORT_ALL: "1",
      REMOTE_USER: "laneway",
      REQUEST_METHOD: request.method,
      PATH_INFO: path,
      QUERY_STRING: query,
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    };
    const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
    request.on("error", () => backend.kill()).pipe(backend.stdin.on("error", () => {}));
    const output = await buffer(backend.stdout);
    const end = output.indexOf("\r\n\r\n");
    const headers = output.toString("latin1", 0, end);
    const type = /^Content-Type: (.+)$/m.exec(headers)?.[1] ?? "text/plain";
    response.writeHead(Number(/^Status: (\d+)/m.exec(headers)?.[1] ?? 200), { "content-type": type });
    response.end(output.subarray(end + 4));
  }
}
