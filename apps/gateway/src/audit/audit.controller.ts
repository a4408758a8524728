import { reachesRepo, type Act, type Page } from "@laneway/api";
import { Database, listActs, reposWithActs } from "@laneway/store";
import { Controller } from "@nestjs/common";
import { Handles, type Call } from "../http/handles.ts";
import { repoIn } from "../http/input.ts";

@Controller()
export class AuditController {
  constructor(private readonly database: Database) {}

  /** An admin of some repositories sees what was done on those, and nothing of tokens, budgets or sign-ins. */
  @Handles("listActs")
  async list({ caller, query }: Call<"listActs">): Promise<Page<Act>> {
    const among = caller.repos && (await reposWithActs(this.database)).filter((repo) => reachesRepo(caller, repo));
    return listActs(this.database, { ...query, repo: query.repo && repoIn("repo", query.repo) }, among);
  }
}
