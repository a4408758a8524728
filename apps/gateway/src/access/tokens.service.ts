import { isWithin, type Grant, type NewToken, type Page, type TokenReport, type TokenRequest } from "@laneway/api";
import { Refusal, sha256 } from "@laneway/domain";
import {
  Database,
  findToken,
  listTokens,
  pageOf,
  recordAct,
  revokeToken,
  storeToken,
  tokensEverCalled,
  type PageRequest,
} from "@laneway/store";
import { Injectable } from "@nestjs/common";
import { BudgetsService } from "../budgets/budgets.service.ts";
import { invalidRequest, repoIn } from "../http/input.ts";
import { newSecret } from "./new-secret.ts";

function outlives({ expires_at }: Grant, maker: Grant): boolean {
  return maker.expires_at !== null && (expires_at === null || Date.parse(expires_at) > Date.parse(maker.expires_at));
}

function grantFor({ name, role, repos, pools, expires_at }: TokenRequest, maker: Grant): Grant {
  if (expires_at && Date.parse(expires_at) <= Date.now()) throw invalidRequest("expires_at: must be in the future.");
  const grant: Grant = {
    name,
    role,
    repos: repos?.map((repo) => repoIn("repos", repo)) ?? maker.repos,
    pools: pools ?? maker.pools,
    expires_at: expires_at ?? maker.expires_at,
  };
  if (isWithin(grant, maker) && !outlives(grant, maker)) return grant;
  throw new Refusal("forbidden", {
    code: "token.too_wide",
    message: `The new token would reach further, or last longer, than ${maker.name} does.`,
    action: "Narrow its repos, pools or expires_at, or leave them out to give it yours.",
  });
}

/** An admin makes, sees and revokes only tokens within their own reach, so none can widen it. */
@Injectable()
export class TokensService {
  constructor(
    private readonly database: Database,
    private readonly budgets: BudgetsService,
  ) {}

  async create(maker: Grant, request: TokenRequest): Promise<NewToken> {
    // The operator has no row.
    const [makersRow] = await tokensEverCalled(this.database, maker.name);
    // A person's tokens outlast the sign-in that made them.
    const grant = grantFor(request, makersRow?.person ? { ...maker, expires_at: null } : maker);
    const origin = { makers: [maker.name, ...(makersRow?.makers ?? [])], group: makersRow?.group ?? null };
    const token = newSecret();
    const report = await this.database.transaction(async (transaction) => {
      const stored = await storeToken(transaction, sha256(token), grant, origin);
      await recordAct(transaction, {
        actor: maker.name,
        type: "token.created",
        message: `${grant.name}, ${grant.role}`,
      });
      if (request.budget) await this.budgets.store(transaction, maker, grant.name, request.budget);
      return { ...stored, budget: request.budget ?? stored.budget };
    });
    if (request.budget) await this.budgets.bindOpenRuns();
    return { ...report, token };
  }

  async list(caller: Grant, { limit, cursor = "" }: PageRequest<string>): Promise<Page<TokenReport>> {
    const tokens = (await listTokens(this.database)).filter((token) => token.name > cursor && isWithin(token, caller));
    return pageOf(tokens, limit, ({ name }) => name);
  }

  revoke(caller: Grant, nameOrId: string): Promise<TokenReport> {
    return this.database.transaction(async (transaction) => {
      const token = await findToken(transaction, nameOrId);
      const revoked = token && isWithin(token, caller) && (await revokeToken(transaction, token.id));
      if (!revoked) {
        throw new Refusal("not_found", {
          code: "token.not_found",
          message: `There is no token ${nameOrId} to revoke.`,
          action: "List them with: laneway token list. The token called admin is changed through LANEWAY_ADMIN_TOKEN.",
        });
      }
      await recordAct(transaction, { actor: caller.name, type: "token.revoked", message: revoked.name });
      return revoked;
    });
  }
}
