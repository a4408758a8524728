import { createHash, createVerify, generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { forgeAddress, openForge } from "@laneway/forge";
import { expect, onTestFinished } from "vitest";
import { scratchFolder } from "../../kit/index.ts";
import { checkRequest, validReply } from "./description.ts";
import { BOT, GitHubState, routesOf } from "./routes.ts";

export const TOKEN = "a-token-for-the-mock";

/** Trouble that GitHub's description leaves out, and so is not validated. */
type Fault = "lose_reply" | { status: number; message: string; headers?: Record<string, string> };

/** GitHub Enterprise Server on loopback. A request or a reply that the description does not allow fails the test. */
export class MockGitHub extends GitHubState {
  url = "";
  readonly requests: string[] = [];
  /** Says what goes wrong with a request, given its route. */
  fault: (route: string) => Fault | undefined = () => undefined;
  /** The requests that GitHub's hourly limit would count, which are all but those answered with 304. */
  counted = 0;
  /** The tokens that it takes. An app's sign-in adds one. */
  readonly tokens = [TOKEN];
  /** What `viewer` answers, for a token that has no user. */
  botName = BOT.login;
  /** The `authorization` of each request to the host that has the logs. */
  readonly logRequests: (string | undefined)[] = [];
  #logHost = "";
  #appKey: string | null = null;
  readonly #routes = {
    ...routesOf(this),
    "POST /app/installations/{installation_id}/access_tokens": (_, { repositories }) => {
      this.tokens.push(`ghs_${this.tokens.length}_for_${repositories}`);
      return [201, { token: this.tokens.at(-1), expires_at: new Date(Date.now() + 3_600_000).toISOString() }];
    },
  };

  static async start() {
    const mock = new MockGitHub();
    const violations: string[] = [];
    const server = createServer((request, response) => {
      mock.#serve(request, response).catch((error: Error) => {
        violations.push(error.message);
        response.writeHead(400).end();
      });
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    mock.url = `http://127.0.0.1:${server.address().port}`;
    const logs = createServer(({ url, headers }, response) => {
      mock.logRequests.push(headers.authorization);
      response.end(mock.logs[url!.slice(1)]);
    });
    await once(logs.listen(0, "127.0.0.1"), "listening");
    mock.#logHost = `http://127.0.0.1:${logs.address().port}`;
    onTestFinished(() => {
      for (const each of [server, logs]) each.close().closeAllConnections();
      expect(violations).toEqual([]);
    });
    return mock;
  }

  get repo() {
    return `${this.url}/acme/shop.git`;
  }

  get env() {
    return { LANEWAY_FORGE: "github", LANEWAY_FORGE_URL: this.url, LANEWAY_FORGE_TOKEN: TOKEN };
  }

  /** Installs an app, and returns the settings that sign in as it. Its key has the form that GitHub hands out. */
  installApp() {
    const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    this.#appKey = publicKey.export({ type: "spki", format: "pem" });
    const file = join(scratchFolder(), "app.pem");
    writeFileSync(file, privateKey.export({ type: "pkcs1", format: "pem" }));
    return { ...this.env, LANEWAY_FORGE_TOKEN: "", LANEWAY_FORGE_APP_ID: "42", LANEWAY_FORGE_APP_KEY_FILE: file };
  }

  open(env: object = this.env) {
    return openForge(forgeAddress(this.repo, env, { local: false }));
  }

  failOnce(ending: string, fault: Fault) {
    const others = this.fault;
    let isDue = true;
    this.fault = (route) => {
      if (!isDue || !new RegExp(ending).test(route)) return others(route);
      isDue = false;
      return fault;
    };
  }

  async #serve(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url!, this.url);
    const sent = await text(request);
    const body = sent ? JSON.parse(sent) : undefined;
    const send = (status: number, reply: unknown, headers = {}) => {
      const json = JSON.stringify(reply);
      const etag = `W/"${createHash("sha256").update(json).digest("hex")}"`;
      if (request.headers["if-none-match"] === etag) return response.writeHead(304, { etag, ...headers }).end();
      this.counted += 1;
      return response.writeHead(status, { "content-type": "application/json", etag, ...headers }).end(json);
    };
    if (!this.#admits(url, request.headers.authorization)) return send(401, { message: "Bad credentials" });
    if (url.pathname === "/api/graphql") return send(200, this.#graphql(body));

    const { route, parameters } = this.#match(request.method!, url);
    this.requests.push(route);
    checkRequest(route, parameters, body);
    const fault = this.fault(route);
    if (typeof fault === "object") return send(fault.status, { message: fault.message }, fault.headers);
    const [status, whole] = this.#routes[route](parameters, body);
    if (fault === "lose_reply") return response.destroy();
    if (status === 302) return response.writeHead(302, { location: `${this.#logHost}/${parameters.job_id}` }).end();
    if (!Array.isArray(whole)) return send(status, validReply(route, status, whole));

    const [page, size] = [Number(parameters.page ?? 1), Number(parameters.per_page ?? 30)];
    url.searchParams.set("page", String(page + 1));
    const link = whole.length > page * size ? { link: `<${url.href}>; rel="next"` } : {};
    return send(status, validReply(route, status, whole.slice((page - 1) * size, page * size)), link);
  }

  /** An app's own routes take a JSON Web Token that its key has signed. */
  #admits({ pathname }: URL, authorization = "") {
    const [scheme, credential = ""] = authorization.split(" ");
    if (!/\/installation$|\/app\//.test(pathname)) return scheme === "token" && this.tokens.includes(credential);
    const [header, claims, signature = ""] = credential.split(".");
    const verifier = createVerify("RSA-SHA256").update(`${header}.${claims}`);
    return this.#appKey !== null && verifier.verify(this.#appKey, signature, "base64url");
  }

  #match(method: string, url: URL) {
    for (const route of Object.keys(this.#routes)) {
      const pattern = `^${route.replace(" ", " /api/v3").replaceAll(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`;
      const match = new RegExp(pattern).exec(`${method} ${url.pathname}`);
      if (!match) continue;
      const inPath = Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
      return { route, parameters: Object.fromEntries([...inPath, ...url.searchParams]) };
    }
    throw new Error(`The mock has no route for ${method} ${url.pathname}`);
  }

  /** GraphQL is outside the OpenAPI description, so nothing vouches for these. */
  #graphql({ query, variables }) {
    if (query.includes("viewer")) return { data: { viewer: { login: this.botName } } };
    const [name] = /convertPullRequestToDraft|markPullRequestReadyForReview/.exec(query)!;
    this.pulls.find(({ node_id }) => node_id === variables.id).draft = name === "convertPullRequestToDraft";
    return { data: { [name]: { clientMutationId: null } } };
  }
}
