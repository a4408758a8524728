import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";
import { onTestFinished } from "vitest";

const CLIENT = { id: "laneway", secret: "a secret: with + signs" };
const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
export const SIGNING_KEY = newKey();

/** The provider's own form loads a font from the internet. */
const FORM = `<!doctype html><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>Account <input name="account"></label><button>Continue</button></form>`;

/** A real OIDC provider on loopback. Its form takes the name of any account, and refuses one that is not in `accounts`. */
export class IdentityProvider {
  /** The claims of each account, by its subject. */
  readonly accounts: Record<string, object> = {};
  /** Changes what the token endpoint answers with. */
  alterIdToken = (idToken: string) => idToken;
  isDown = false;
  #provider: Provider | undefined;

  private constructor(readonly issuer: string) {}

  static async start() {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const started = new IdentityProvider(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    server.on("request", (request, response) => {
      if (started.isDown || !started.#provider) response.writeHead(503).end();
      else void started.#provider.callback()(request, response);
    });
    return started;
  }

  /** A gateway's settings for this provider. */
  settings(roles: object[]) {
    return {
      LANEWAY_OIDC_ISSUER: this.issuer,
      LANEWAY_OIDC_CLIENT_ID: CLIENT.id,
      LANEWAY_OIDC_CLIENT_SECRET: CLIENT.secret,
      LANEWAY_OIDC_ROLES: JSON.stringify(roles),
    };
  }

  /** It begins to answer once it knows the gateway's address, which is known only when that has started. */
  register(gatewayUrl: string) {
    const provider = new Provider(this.issuer, {
      clients: [{ client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: [`${gatewayUrl}/`] }],
      jwks: { keys: [SIGNING_KEY.export({ format: "jwk" })] },
      cookies: { keys: ["for tests"] },
      claims: { email: ["email", "email_verified"], profile: ["preferred_username"], groups: ["groups"] },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...this.accounts[sub] }) }),
    });
    provider.use(async (context, next) => {
      if (context.path.startsWith("/interaction/")) return this.#interact(provider, context);
      await next();
      const body = context.body as { id_token?: string } | undefined;
      if (body?.id_token) body.id_token = this.alterIdToken(body.id_token);
    });
    this.#provider = provider;
  }

  async #interact(provider: Provider, context) {
    if (context.method === "GET") return void Object.assign(context, { type: "html", body: FORM });
    const accountId = new URLSearchParams((await context.req.toArray()).join("")).get("account")!;
    const { params } = await provider.interactionDetails(context.req, context.res);
    const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope(String(params.scope));
    const result = this.accounts[accountId]
      ? { login: { accountId }, consent: { grantId: await grant.save() } }
      : { error: "access_denied", error_description: "There is no such account" };
    context.status = 303;
    context.redirect(await provider.interactionResult(context.req, context.res, result));
  }

  /** Does what a new browser would, and returns the query with which the provider sends it back. */
  async answerFor(url: string, account: string) {
    const cookies = new Map<string, string>();
    let next = new URL(url);
    for (let hops = 0; hops < 5 && next.origin === this.issuer; hops += 1) {
      const form = next.pathname.startsWith("/interaction/") && { method: "POST", body: `account=${account}` };
      const headers = { cookie: [...cookies.values()].join("; ") };
      const response = await fetch(next, { ...form, headers, redirect: "manual" });
      const text = await response.text();
      if (!response.headers.has("location")) throw new Error(`The provider answered ${response.status}: ${text}`);
      for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0]!, cookie.split(";")[0]!);
      next = new URL(response.headers.get("location")!, next);
    }
    return next.search.slice(1);
  }

  /** As if the code in this answer had been kept for too long. */
  async expireCode(answer: string) {
    const { AuthorizationCode } = this.#provider!;
    const id = new URLSearchParams(answer).get("code")!;
    const stored = await AuthorizationCode.adapter.find(id);
    await AuthorizationCode.adapter.upsert(id, { ...stored, exp: Math.floor(Date.now() / 1000) - 60 }, 600);
  }
}
