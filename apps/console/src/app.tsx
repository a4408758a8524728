import type { VNode } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { NewRunPage } from "./plan/new-run-page.tsx";
import { usePlace, type Place } from "./place.ts";
import { RunScope } from "./run/run-scope.tsx";
import { RunsPage } from "./runs/runs-page.tsx";
import { SignedIn } from "./session/signed-in.tsx";
import { NotFound } from "./shell/not-found.tsx";
import { Shell } from "./shell/shell.tsx";
import { StatsPage } from "./stats/stats-page.tsx";
import { Problem } from "./ui/loaded.tsx";

function PageAt({ path, query }: Place): VNode {
  const [section, run, ...rest] = path;
  if (section === "runs" && run !== undefined) return <RunScope key={run} id={run} path={rest} query={query} />;
  if (section === "stats") return <StatsPage query={query} />;
  if (section === "new") return <NewRunPage isGoal={query.get("from") === "goal"} />;
  return section === undefined ? <RunsPage before={query.get("before") ?? undefined} /> : <NotFound />;
}

/** A page that cannot be drawn says so, and the others still work. */
function CurrentPage(): VNode {
  const place = usePlace();
  const [fault, forget] = useErrorBoundary((error) => reportError(error));
  useEffect(forget, [location.hash]);
  return fault === undefined ? <PageAt {...place} /> : <Problem error={fault} />;
}

export function App(): VNode {
  return (
    <SignedIn>
      <Shell>
        <CurrentPage />
      </Shell>
    </SignedIn>
  );
}
