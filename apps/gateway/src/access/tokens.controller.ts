import { PERMISSIONS, type Identity, type NewToken, type Page, type TokenReport } from "@laneway/api";
import { Controller } from "@nestjs/common";
import { Handles, type Call } from "../http/handles.ts";
import { TokensService } from "./tokens.service.ts";

@Controller()
export class TokensController {
  constructor(private readonly tokens: TokensService) {}

  @Handles("getIdentity")
  identity({ caller }: Call<"getIdentity">): Identity {
    return { ...caller, permissions: [...PERMISSIONS[caller.role]] };
  }

  @Handles("createToken")
  create({ caller, body }: Call<"createToken">): Promise<NewToken> {
    return this.tokens.create(caller, body);
  }

  @Handles("listTokens")
  list({ caller, query }: Call<"listTokens">): Promise<Page<TokenReport>> {
    return this.tokens.list(caller, query);
  }

  @Handles("revokeToken")
  revoke({ caller, token }: Call<"revokeToken">): Promise<TokenReport> {
    return this.tokens.revoke(caller, token);
  }
}
