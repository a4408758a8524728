import type { RunReport, TaskDetail } from "@laneway/client";
import { isInFlight } from "@laneway/domain";
import type { VNode } from "preact";
import { useConnection } from "../session/session.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
import { useCorrectionDialogs } from "./corrections.tsx";
import { useCorrections } from "./permissions.ts";
import { SkipButton } from "./skip-button.tsx";

/** A parked task has its buttons under its question instead. */
export function TaskControls({ run, task }: { run: RunReport; task: TaskDetail }): VNode {
  const { client } = useConnection();
  const { mayTell, mayRedo, mayRevert } = useCorrections(run, task);
  const { tell, redo, revert } = useCorrectionDialogs(run.id, task.id);
  const isParked = task.state === "needs_human";
  const hasWorkToTake = (isInFlight(task.state) || isParked) && task.mode !== "advise";

  return (
    <div class="row">
      {mayTell && <DialogButton label="Tell" {...tell} />}
      {mayTell && hasWorkToTake && task.reason?.code !== "task.taken" && (
        <DialogButton
          label="Take over"
          title={`Take ${task.id} over?`}
          confirm="Stop it for me"
          request={() => client.take(run.id, task.id)}
        >
          <p>Its agent stops, and its work is saved. It then waits until you hand in a commit, or give it back.</p>
        </DialogButton>
      )}
      {mayTell && !isParked && <SkipButton run={run} task={task} />}
      {mayRedo && <DialogButton label="Redo" {...redo} />}
      {mayRevert && <DialogButton label="Revert" {...revert} />}
    </div>
  );
}
