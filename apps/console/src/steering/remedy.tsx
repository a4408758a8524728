import type { Reason, RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { laneLink, runLink, taskLink } from "../place.ts";
import { useConnection, useMaySteer } from "../session/session.ts";
import { ForgeLink } from "../ui/forge-link.tsx";
import { ActionButton } from "./action-button.tsx";
import { RaiseBudget } from "./raise-budget.tsx";
import { CancelButton } from "./run-controls.tsx";
import { RaiseLimit, SettingsButton } from "./settings.tsx";

function Go({ href, children }: { href: string; children: string | string[] }): VNode {
  return (
    <a class="button" href={href}>
      {children}
    </a>
  );
}

/** What a person can do about a reason, as buttons. A viewer gets those that only lead somewhere. */
export function Remedy({ run, reason: { code, remedy } }: { run: RunReport; reason: Reason }): VNode | null {
  const { client } = useConnection();
  const maySteer = useMaySteer(run);
  const { type, task = "", lane = "", limit } = remedy ?? {};
  const editPlan = maySteer && <Go href={runLink(run.id, { view: "plan", edit: "yes" })}>Edit the plan</Go>;
  const resume = maySteer && (
    <ActionButton look="primary" request={() => client.resume(run.id)}>
      Resume
    </ActionButton>
  );

  function buttons(): VNode | false {
    switch (type) {
      case "resume":
        return (
          <>
            {code !== "run.paused" && editPlan}
            {resume}
          </>
        );
      case "read_log":
        return (
          <>
            <Go href={laneLink(run.id, lane)}>Read the log</Go>
            {resume}
          </>
        );
      case "raise_limit":
        return maySteer && <RaiseLimit run={run} limit={limit === "lanes" ? "lanes" : "cost_usd"} />;
      case "raise_budget":
        return <RaiseBudget id={remedy?.budget ?? ""} />;
      case "amend":
        return editPlan;
      case "cancel":
        return maySteer && <CancelButton run={run} />;
      case "approve_run":
        return <Go href={runLink(run.id, { view: "plan" })}>Read the plan</Go>;
      case "retry":
      case "hand_in":
      case "approve_task":
        return <Go href={taskLink(run.id, task)}>Open {task}</Go>;
      case "see_pull_request":
        return (
          <ForgeLink url={remedy?.url} look="button">
            Open the pull request
          </ForgeLink>
        );
      case "see_run":
        return <Go href={runLink(run.id)}>Open the run</Go>;
      default:
        return maySteer && ["parallel.full", "run.queued"].includes(code) && <SettingsButton run={run} />;
    }
  }

  const shown = buttons();
  return shown ? <div class="row">{shown}</div> : null;
}
