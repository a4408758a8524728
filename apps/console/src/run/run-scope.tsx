import type { RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { LanePage } from "../lane/lane-page.tsx";
import { useLive } from "../live/use-load.ts";
import { useStream } from "../live/use-stream.ts";
import type { Place } from "../place.ts";
import { useConnection } from "../session/session.ts";
import { NotFound } from "../shell/not-found.tsx";
import { TaskPage } from "../task/task-page.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { RunPage } from "./run-page.tsx";

/** An event only says that it is time to read again. The page is always drawn from reports, so it cannot drift from them. */
function useEventsAsNews(run: RunReport): void {
  const { client, news } = useConnection();
  const known = useRef(0);
  known.current = run.last_event;
  useStream(async (options) => {
    for await (const _ of client.events(run.id, known.current, options)) news.tell();
  }, []);
}

function PageOfRun({ run, path: [section, id], query }: Place & { run: RunReport }): VNode {
  useEventsAsNews(run);
  if (section === undefined) return <RunPage run={run} query={query} />;
  if (section === "tasks" && id !== undefined) return <TaskPage key={id} run={run} id={id} query={query} />;
  return section === "lanes" && id !== undefined ? <LanePage key={id} run={run} id={id} /> : <NotFound />;
}

/** Follows one run, for all the pages under it. */
export function RunScope({ id, ...place }: Place & { id: string }): VNode {
  const load = useLive((client) => client.run(id), [id]);
  return <Loaded load={load}>{(run) => <PageOfRun run={run} {...place} />}</Loaded>;
}
