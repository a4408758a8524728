import type { Reply } from "@laneway/api";
import { Database, listAttempts, listCandidates, listCommits } from "@laneway/store";
import { Controller } from "@nestjs/common";
import pLimit from "p-limit";
import { Handles, type Call } from "../http/handles.ts";

@Controller()
export class ReviewController {
  /** A page of commits goes through their patches, and holds a connection for as long as that takes. */
  readonly #patchReads = pLimit(2);

  constructor(private readonly database: Database) {}

  @Handles("listAttempts")
  async attempts({ run, task }: Call<"listAttempts">): Promise<Reply<"listAttempts">> {
    return { items: await listAttempts(this.database, run, task) };
  }

  @Handles("listCandidates")
  async candidates({ run }: Call<"listCandidates">): Promise<Reply<"listCandidates">> {
    return { items: await listCandidates(this.database, run) };
  }

  @Handles("listCommits")
  commits({ run, query }: Call<"listCommits">): Promise<Reply<"listCommits">> {
    return this.#patchReads(() => listCommits(this.database, run, query));
  }
}
