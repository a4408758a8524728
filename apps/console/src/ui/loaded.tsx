import { isUnavailable, PlanRefusal, Refusal } from "@laneway/client";
import type { ComponentChildren, VNode } from "preact";
import type { Load } from "../live/use-load.ts";
import { withoutTerminalCodes } from "./visible-text.ts";

interface ProblemProps {
  error: unknown;
  /** A plan that the console has written has no lines that a person could look at. */
  hidesLines?: boolean;
}

export function namesCommand(advice: string): boolean {
  return /\blaneway [a-z]+\b|\(--\w| \/v1\//.test(advice);
}

function Explanation({ error, hidesLines }: ProblemProps): VNode {
  if (error instanceof PlanRefusal) {
    return (
      <ul class="stack tight">
        {error.problems.map(({ line, message, fix }) => (
          <li>
            {!hidesLines && <strong>Line {line}:</strong>} {message}. <span class="quiet">{fix}</span>
          </li>
        ))}
      </ul>
    );
  }
  if (!(error instanceof Refusal)) return <p>The console met a fault of its own ({String(error)}). Reload the page.</p>;
  // The client's advice for this is about the command line's settings.
  const isOutage = isUnavailable(error) && error.code.startsWith("gateway.");
  const action = isOutage ? "Check that the gateway is running, and your connection to it." : error.action;
  return (
    <>
      <p class="prose">
        <strong>{withoutTerminalCodes(error.message)}</strong>
      </p>
      {!namesCommand(action) && <p>{action}</p>}
    </>
  );
}

/** What went wrong and what to do about it, or nothing if there is no error. */
export function Problem({ error, hidesLines }: ProblemProps): VNode | null {
  if (error === undefined) return null;
  return (
    <div class="notice" data-tone="bad" role="alert">
      <Explanation error={error} hidesLines={hidesLines} />
    </div>
  );
}

export function Loaded<Value>({
  load,
  children,
}: {
  load: Load<Value>;
  children: (value: Value) => ComponentChildren;
}): VNode {
  switch (load.state) {
    case "loading":
      return (
        <p class="loading quiet" role="status">
          Loading…
        </p>
      );
    case "failed":
      return <Problem error={load.error} />;
    case "loaded":
      return <>{children(load.value)}</>;
  }
}
