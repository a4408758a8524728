import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { forgeAddress, openForge } from "@laneway/forge";
import { expect, onTestFinished } from "vitest";
import { checkRequest, validReply } from "./description.ts";
import { GitHubState, routesOf } from "./routes.ts";

export const TOKEN = "a-token-for-the-mock";

/** Trouble that GitHub's description leaves out, and so is not validated. */
type Fault = "lose_reply" | { status: number; message: string; headers?: Record<string, string> };

/** GitHub Enterprise Server on loopback. A request or a reply that the description does not allow fails the test. */
export class MockGitHub extends GitHubState {
  url = "";
  readonly requests: string[] = [];
  /** Says what goes wrong with a request, given its route. */
  fault: (route: string) => Fault | undefined = () => undefined;
  readonly #routes = routesOf(this);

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
    onTestFinished(() => {
      server.close().closeAllConnections();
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

  open() {
    return openForge(forgeAddress(this.repo, this.env, { local: false }));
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
    const send = (status: number, reply: unknown, headers = {}) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(reply));
    if (request.headers.authorization !== `token ${TOKEN}`) return send(401, { message: "Bad credentials" });
    if (url.pathname === "/api/graphql") return send(200, this.#mutate(body));

    const { route, parameters } = this.#match(request.method!, url);
    this.requests.push(route);
    checkRequest(route, parameters, body);
    const fault = this.fault(route);
    if (typeof fault === "object") return send(fault.status, { message: fault.message }, fault.headers);
    const [status, whole] = this.#routes[route](parameters, body);
    if (fault === "lose_reply") return response.destroy();
    if (!Array.isArray(whole)) return send(status, validReply(route, status, whole));

    const [page, size] = [Number(parameters.page ?? 1), Number(parameters.per_page ?? 30)];
    url.searchParams.set("page", String(page + 1));
    const link = whole.length > page * size ? { link: `<${url.href}>; rel="next"` } : {};
    return send(status, validReply(route, status, whole.slice((page - 1) * size, page * size)), link);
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

  /** GraphQL is outside the OpenAPI description, so nothing vouches for these two. */
  #mutate({ query, variables }) {
    const [name] = /convertPullRequestToDraft|markPullRequestReadyForReview/.exec(query)!;
    this.pulls.find(({ node_id }) => node_id === variables.id).draft = name === "convertPullRequestToDraft";
    return { data: { [name]: { clientMutationId: null } } };
  }
}
