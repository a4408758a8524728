import type { VNode } from "preact";
import { NewRunPage } from "./plan/new-run-page.tsx";
import { usePlace } from "./place.ts";
import { RunScope } from "./run/run-scope.tsx";
import { RunsPage } from "./runs/runs-page.tsx";
import { SignedIn } from "./session/signed-in.tsx";
import { NotFound } from "./shell/not-found.tsx";
import { Shell } from "./shell/shell.tsx";

function CurrentPage(): VNode {
  const { path, query } = usePlace();
  const [section, run, ...rest] = path;
  if (section === "runs" && run !== undefined) return <RunScope key={run} id={run} path={rest} query={query} />;
  if (section === "new") return <NewRunPage isGoal={query.get("from") === "goal"} />;
  return section === undefined ? <RunsPage before={query.get("before") ?? undefined} /> : <NotFound />;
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
