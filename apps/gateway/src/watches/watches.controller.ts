import type { Page, WatchReport } from "@laneway/api";
import { Controller } from "@nestjs/common";
import { Handles, type Call } from "../http/handles.ts";
import { WatchesService } from "./watches.service.ts";

@Controller()
export class WatchesController {
  constructor(private readonly watches: WatchesService) {}

  @Handles("addWatch")
  add({ caller, body }: Call<"addWatch">): Promise<WatchReport> {
    return this.watches.add(caller, body);
  }

  @Handles("listWatches")
  list({ caller, query }: Call<"listWatches">): Promise<Page<WatchReport>> {
    return this.watches.list(caller, { ...query, ended: query.ended === "true" });
  }

  @Handles("removeWatch")
  remove({ caller, watch }: Call<"removeWatch">): Promise<WatchReport> {
    return this.watches.remove(caller, watch);
  }
}
