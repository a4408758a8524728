import type { RunReport } from "@laneway/client";
import { MAX_PARALLEL } from "@laneway/domain";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useConnection } from "../session/session.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Cost, leastLimitAbove } from "../ui/figures.tsx";

type Limit = "cost_usd" | "lanes";
type Setting = "parallel" | "priority" | Limit;

// The bounds are the gateway's, so that the browser can say what is wrong beside the field.
const FIELDS: Record<Setting, { label: string; min: number; max?: number; step?: "any" }> = {
  parallel: { label: "Tasks in parallel", min: 1, max: MAX_PARALLEL },
  priority: { label: "Priority (lower starts first)", min: -1000, max: 1000 },
  cost_usd: { label: "Cost limit in dollars", min: 0.01, step: "any" },
  lanes: { label: "Lane limit", min: 1, max: 1_000_000 },
};

function valueOf(run: RunReport, name: Setting): number | null {
  return name === "parallel" || name === "priority" ? run[name] : (run.limits?.[name] ?? null);
}

/** It joins its form only once it differs from what it first showed, so it cannot undo what someone else has set since. */
function SettingField({ run, name, least }: { run: RunReport; name: Setting; least?: number }): VNode {
  const [first] = useState(String(valueOf(run, name) ?? ""));
  const [text, setText] = useState(first);
  const { label, min, ...bounds } = FIELDS[name];
  return (
    <label class="field">
      {label}
      <input
        type="number"
        {...bounds}
        name={text === first ? undefined : name}
        min={least ?? min}
        required={first !== ""}
        placeholder="None"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </label>
  );
}

function useSave(run: string): (fields: FormData) => Promise<void> {
  const { client } = useConnection();
  return async (fields) => {
    const changed = Object.fromEntries([...fields].map(([name, value]) => [name, Number(value)]));
    const { parallel, priority, ...limits } = changed;
    const hasLimits = Object.keys(limits).length > 0;
    if (Object.keys(changed).length > 0) await client.change(run, { parallel, priority, ...(hasLimits && { limits }) });
  };
}

export function SettingsButton({ run }: { run: RunReport }): VNode {
  return (
    <DialogButton label="Settings" title="Change this run" confirm="Save" request={useSave(run.id)}>
      <SettingField run={run} name="parallel" />
      <SettingField run={run} name="priority" />
      <SettingField run={run} name="cost_usd" />
      <SettingField run={run} name="lanes" />
    </DialogButton>
  );
}

/** It takes only a limit with which the run goes on. */
export function RaiseLimit({ run, limit }: { run: RunReport; limit: Limit }): VNode {
  const least = limit === "cost_usd" ? leastLimitAbove(run.cost_usd ?? 0) : (valueOf(run, limit) ?? 0) + 1;
  return (
    <DialogButton
      label="Raise the limit"
      look="primary"
      title="Raise the limit"
      confirm="Raise it and go on"
      request={useSave(run.id)}
    >
      <SettingField run={run} name={limit} least={least} />
      {run.cost_usd !== null && (
        <p class="quiet">
          The run has cost <Cost usd={run.cost_usd} /> so far.
        </p>
      )}
    </DialogButton>
  );
}
