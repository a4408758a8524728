import { reachesPool } from "@laneway/api";
import type { WatchReport } from "@laneway/client";
import type { VNode } from "preact";
import { useLive } from "../live/use-load.ts";
import { runLink } from "../place.ts";
import { useConnection, useIdentity } from "../session/session.ts";
import { Card } from "../ui/card.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { counted, Moment, repoName } from "../ui/figures.tsx";
import { ForgeLink } from "../ui/forge-link.tsx";
import { Details } from "../ui/page-heading.tsx";
import { Prose } from "../ui/prose.tsx";

function subjectOf({ issues, pull_request }: WatchReport): VNode | string {
  if (pull_request !== null) return <ForgeLink url={pull_request}>a pull request</ForgeLink>;
  if (issues === null) return "a plan";
  const labels = issues.labels.length > 0 ? ` labelled ${issues.labels.join(", ")}` : "";
  return `issues${labels}${issues.milestone === null ? "" : ` in ${issues.milestone}`}`;
}

function Watch({ watch }: { watch: WatchReport }): VNode {
  const { client } = useConnection();
  const identity = useIdentity();
  const { name, every, cron, next_tick_at, runs, held, reason } = watch;
  const mayRemove = identity.permissions.includes("steer") && reachesPool(identity, watch.pool);
  return (
    <li class="entry stack tight" aria-label={name}>
      <div class="row spread">
        <strong>{name}</strong>
        {mayRemove && (
          <DialogButton
            label="Remove"
            look="slim"
            title={`Remove ${name}?`}
            confirm="Remove the watch"
            isFinal
            request={() => client.call("removeWatch", { watch: name })}
          >
            <p>It starts nothing more. The runs that it has started go on.</p>
          </DialogButton>
        )}
      </div>
      <p class="quiet small">
        <Details>
          {repoName(watch.repo)}
          {subjectOf(watch)}
          {every !== null && `every ${every}`}
          {cron !== null && <code>{cron}</code>}
          {next_tick_at !== null && (
            <>
              next <Moment at={next_tick_at} />
            </>
          )}
          {runs[0] !== undefined && <a href={runLink(runs[0])}>Its last run</a>}
        </Details>
      </p>
      {reason && (
        <div class="notice" data-tone="attention">
          <Prose text={reason.message} />
        </div>
      )}
      {held.length > 0 && (
        <details class="small">
          <summary>{counted(held.length, "issue")} cannot be built yet</summary>
          {held.map(({ issue, why }) => (
            <Prose text={`#${issue}: ${why}`} look="quiet" />
          ))}
        </details>
      )}
    </li>
  );
}

/** Nothing at all, where there is no watch. */
export function Watches(): VNode | null {
  const load = useLive((client) => client.watches(), []);
  if (load.state !== "loaded" || load.value.length === 0) return null;
  return (
    <Card title="Watches">
      <ul class="divided">
        {load.value.map((watch) => (
          <Watch key={watch.name} watch={watch} />
        ))}
      </ul>
    </Card>
  );
}
