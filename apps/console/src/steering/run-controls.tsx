import type { RunReport } from "@laneway/client";
import { isWorking, MAX_PARALLEL } from "@laneway/domain";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useConnection, useMaySteer } from "../session/session.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
import { ActionButton } from "./action-button.tsx";

function Settings({ run }: { run: RunReport }): VNode {
  // As they were when the dialog opened: the run is read again while a person types.
  const [{ parallel, priority }] = useState(run);
  return (
    <>
      <label class="field">
        Tasks in parallel
        <input type="number" name="parallel" required min={1} max={MAX_PARALLEL} defaultValue={parallel} />
      </label>
      <label class="field">
        Priority (lower starts first)
        <input type="number" name="priority" required defaultValue={priority} />
      </label>
      <label class="field">
        New cost limit in dollars
        <input type="number" name="cost" min={0.01} step="any" placeholder="Leave as it is" />
      </label>
    </>
  );
}

export function RunControls({ run }: { run: RunReport }): VNode | null {
  const { client } = useConnection();
  if (!useMaySteer(run)) return null;
  const { id, state, reason } = run;
  // Resuming does nothing for a run that waits only for its parked tasks.
  const mayResume = state === "paused" || (state === "needs_human" && reason?.code !== "tasks.parked");

  function change(fields: FormData): Promise<unknown> {
    const number = (name: string): number => Number(fields.get(name));
    const limits = fields.get("cost") ? { cost_usd: number("cost") } : undefined;
    return client.change(id, { parallel: number("parallel"), priority: number("priority"), limits });
  }

  return (
    <div class="row">
      {(isWorking(state) || state === "queued") && <ActionButton request={() => client.pause(id)}>Pause</ActionButton>}
      {mayResume && (
        <ActionButton isPrimary request={() => client.resume(id)}>
          Resume
        </ActionButton>
      )}
      <DialogButton label="Settings" title="Change this run" confirm="Save" request={change}>
        <Settings run={run} />
      </DialogButton>
      <DialogButton
        label="Cancel run"
        title="Cancel this run?"
        confirm="Cancel the run"
        isFinal
        request={() => client.cancel(id)}
      >
        <p>
          Its agents stop and their work is saved. What has landed stays on the target. A cancelled run cannot be
          resumed.
        </p>
      </DialogButton>
    </div>
  );
}
