import type { Grant, Page } from "@laneway/api";
import { repoIdentity, type Lesson } from "@laneway/domain";
import { SETTINGS } from "@laneway/service";
import { addLesson, Database, listLessons, pageOf, retireLesson } from "@laneway/store";
import { Controller, Inject } from "@nestjs/common";
import { requireEveryPool, requireRepo } from "../access/authorise.ts";
import { Handles, type Call } from "../http/handles.ts";
import { repoIn } from "../http/input.ts";
import type { GatewaySettings } from "../settings.ts";

@Controller()
export class LessonsController {
  constructor(
    private readonly database: Database,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
  ) {}

  @Handles("listLessons")
  async list({ caller, query: { repo, limit, cursor = "" } }: Call<"listLessons">): Promise<Page<Lesson>> {
    const lessons = await listLessons(this.database, this.#toRead(caller, repo));
    const rest = lessons.filter(({ id }) => id > cursor).sort((a, b) => (a.id < b.id ? -1 : 1));
    return pageOf(rest, limit, ({ id }) => id);
  }

  @Handles("addLesson")
  add({ caller, body: { repo, ...directive } }: Call<"addLesson">): Promise<Lesson> {
    return addLesson(this.database, this.#toChange(caller, repo), directive, caller.name);
  }

  @Handles("retireLesson")
  retire({ caller, lesson, query }: Call<"retireLesson">): Promise<Lesson> {
    return retireLesson(this.database, this.#toChange(caller, query.repo), lesson);
  }

  #toRead(caller: Grant, written: string): string {
    const repo = repoIn("repo", written);
    requireRepo(this.settings, caller, repo);
    return repoIdentity(repo);
  }

  /** A lesson reaches the prompts of every pool that works on its repository. */
  #toChange(caller: Grant, written: string): string {
    requireEveryPool(caller, "change lessons");
    return this.#toRead(caller, written);
  }
}
