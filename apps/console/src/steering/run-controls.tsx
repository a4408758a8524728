import type { RunReport } from "@laneway/client";
import { isWorking } from "@laneway/domain";
import type { VNode } from "preact";
import { useConnection, useMaySteer } from "../session/session.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
import { ActionButton } from "./action-button.tsx";
import { SettingsButton } from "./settings.tsx";

export function CancelButton({ run }: { run: RunReport }): VNode {
  const { client } = useConnection();
  return (
    <DialogButton
      label="Cancel run"
      title="Cancel this run?"
      confirm="Cancel the run"
      isFinal
      request={() => client.cancel(run.id)}
    >
      <p>
        Its agents stop and their work is saved. What has landed stays on the target. A cancelled run cannot be resumed.
      </p>
    </DialogButton>
  );
}

/** Resuming is a remedy, and so is offered only with a reason that it helps against. */
export function RunControls({ run }: { run: RunReport }): VNode | null {
  const { client } = useConnection();
  if (!useMaySteer(run)) return null;
  const mayPause = isWorking(run.state) || run.state === "queued";
  return (
    <div class="row">
      {mayPause && <ActionButton request={() => client.pause(run.id)}>Pause</ActionButton>}
      <SettingsButton run={run} />
      <CancelButton run={run} />
    </div>
  );
}
