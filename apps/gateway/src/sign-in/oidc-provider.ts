import {
  readState,
  stateFor,
  type FinishSignInRequest,
  type StartedSignIn,
  type StartSignInRequest,
} from "@laneway/api";
import { known, sha256 } from "@laneway/domain";
import type { Fetch } from "@laneway/runtime";
import type { Account } from "@laneway/store";
import * as oidc from "openid-client";
import type { OidcSettings } from "./oidc-settings.ts";
import type { Claims } from "./person-names.ts";
import { providerUnreachable, refusalOfAnswer, signInFailed } from "./provider-errors.ts";

const TIMEOUT_SECONDS = 10;

/** Whom the provider has vouched for. */
export interface Vouched {
  account: Account;
  claims: Claims;
  groups: string[];
  nonce: string;
}

// The state and the nonce follow from the PKCE verifier, which only the one who began the sign-in holds. So any replica
// can finish a sign-in, and beginning one, which needs no token, stores nothing.
const proofOf = (verifier: string): string => sha256(`state ${verifier}`);
const nonceOf = (verifier: string): string => sha256(`nonce ${verifier}`);

/** The authorization code flow, with one provider. */
export class OidcProvider {
  #configuration: Promise<oidc.Configuration> | null = null;

  constructor(
    readonly settings: OidcSettings,
    private readonly fetch: Fetch,
  ) {}

  async start({ redirect_uri, receiver }: StartSignInRequest): Promise<StartedSignIn> {
    const configuration = await this.#discovered();
    // Some providers give groups only to this scope, and those that do not have it refuse the request.
    const hasGroupsScope = configuration.serverMetadata().scopes_supported?.includes("groups");
    const verifier = oidc.randomPKCECodeVerifier();
    const url = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri,
      scope: this.settings.scopes ?? `openid email profile${hasGroupsScope ? " groups" : ""}`,
      state: stateFor(proofOf(verifier), receiver),
      nonce: nonceOf(verifier),
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    });
    return { url: url.href, verifier };
  }

  async finish({ redirect_uri, verifier, answer }: FinishSignInRequest): Promise<Vouched> {
    const returnedTo = new URL(redirect_uri);
    returnedTo.search = answer;
    const state = returnedTo.searchParams.get("state") ?? "";
    if (readState(state)?.proof !== proofOf(verifier))
      throw signInFailed(
        "That is not the provider's answer to this sign-in. It may be cut short, or be an earlier one's.",
      );

    const configuration = await this.#discovered();
    const nonce = nonceOf(verifier);
    try {
      const checks = { pkceCodeVerifier: verifier, expectedState: state, expectedNonce: nonce };
      const tokens = await oidc.authorizationCodeGrant(configuration, returnedTo, checks);
      const idToken = known(tokens.claims(), "the ID token");
      const claims = { ...(await this.#missingClaims(configuration, tokens.access_token, idToken)), ...idToken };
      const groups = [claims[this.settings.groupsClaim]].flat().filter((group) => typeof group === "string");
      return { account: { issuer: idToken.iss, subject: idToken.sub }, claims, groups, nonce };
    } catch (error) {
      throw refusalOfAnswer(this.settings.issuer, error);
    }
  }

  /** A provider may keep its ID tokens small, and give the rest only when asked. */
  async #missingClaims(configuration: oidc.Configuration, accessToken: string, idToken: oidc.IDToken): Promise<Claims> {
    const hasAll = this.settings.groupsClaim in idToken && ("email" in idToken || "preferred_username" in idToken);
    if (hasAll || configuration.serverMetadata().userinfo_endpoint === undefined) return {};
    return oidc.fetchUserInfo(configuration, accessToken, idToken.sub);
  }

  /** On first use and again after a failure, so that a gateway starts and serves tokens while the provider is down. */
  #discovered(): Promise<oidc.Configuration> {
    this.#configuration ??= this.#discover().catch((error: unknown) => {
      this.#configuration = null;
      throw providerUnreachable(this.settings.issuer, error);
    });
    return this.#configuration;
  }

  #discover(): Promise<oidc.Configuration> {
    const { issuer, clientId, clientSecret } = this.settings;
    const server = new URL(issuer);
    const authentication = clientSecret === null ? oidc.None() : oidc.ClientSecretBasic(clientSecret);
    return oidc.discovery(server, clientId, undefined, authentication, {
      timeout: TIMEOUT_SECONDS,
      [oidc.customFetch]: (url, options) => this.fetch(url, options),
      // By itself the library trusts TLS, and checks no ID token's signature. The settings allow http only on loopback.
      execute: [oidc.enableNonRepudiationChecks, ...(server.protocol === "http:" ? [oidc.allowInsecureRequests] : [])],
    });
  }
}
