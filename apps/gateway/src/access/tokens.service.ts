import { randomBytes } from "node:crypto";
import { isWithin, type Grant, type NewToken, type Page, type TokenReport, type TokenRequest } from "@laneway/api";
import { Refusal, sha256 } from "@laneway/domain";
import { Database, findToken, listTokens, pageOf, revokeToken, storeToken, type PageRequest } from "@laneway/store";
import { Injectable } from "@nestjs/common";
import { invalidRequest, repoIn } from "../http/input.ts";

/** Lets secret scanners, and people, tell what they have found. */
const PREFIX = "lw_";

function outlives({ expires_at }: Grant, maker: Grant): boolean {
  return maker.expires_at !== null && (expires_at === null || Date.parse(expires_at) > Date.parse(maker.expires_at));
}

/** An admin makes, sees and revokes only tokens within their own reach, so none can widen it. */
@Injectable()
export class TokensService {
  constructor(private readonly database: Database) {}

  async create(maker: Grant, { name, role, repos, pools, expires_at }: TokenRequest): Promise<NewToken> {
    if (expires_at && Date.parse(expires_at) <= Date.now()) throw invalidRequest("expires_at: must be in the future.");
    const grant: Grant = {
      name,
      role,
      repos: repos?.map((repo) => repoIn("repos", repo)) ?? maker.repos,
      pools: pools ?? maker.pools,
      expires_at: expires_at ?? maker.expires_at,
    };
    if (!isWithin(grant, maker) || outlives(grant, maker)) {
      throw new Refusal("forbidden", {
        code: "token.too_wide",
        message: `The new token would reach further, or last longer, than ${maker.name} does.`,
        action: "Narrow its repos, pools or expires_at, or leave them out to give it yours.",
      });
    }
    // 256 random bits cannot be guessed from their hash, so a fast one is enough.
    const token = PREFIX + randomBytes(32).toString("base64url");
    return { ...(await storeToken(this.database, sha256(token), grant, maker.name)), token };
  }

  async list(caller: Grant, { limit, cursor = "" }: PageRequest<string>): Promise<Page<TokenReport>> {
    const tokens = (await listTokens(this.database)).filter((token) => token.name > cursor && isWithin(token, caller));
    return pageOf(tokens, limit, ({ name }) => name);
  }

  async revoke(caller: Grant, nameOrId: string): Promise<TokenReport> {
    const token = await findToken(this.database, nameOrId);
    const revoked = token && isWithin(token, caller) && (await revokeToken(this.database, token.id));
    if (revoked) return revoked;
    throw new Refusal("not_found", {
      code: "token.not_found",
      message: `There is no token ${nameOrId} to revoke.`,
      action: "List them with: laneway token list. The token called admin is changed through LANEWAY_ADMIN_TOKEN.",
    });
  }
}
