import type { RunReport, TaskReport } from "@laneway/client";
import type { VNode } from "preact";
import { useConnection } from "../session/session.ts";
import { DialogButton } from "../ui/dialog-button.tsx";

export function SkipButton({ run, task }: { run: RunReport; task: TaskReport }): VNode {
  const { client } = useConnection();
  const skip = (fields: FormData): Promise<unknown> =>
    client.skip(run.id, task.id, { dependents: fields.get("dependents") === "skip" ? "skip" : "run" });
  return (
    <DialogButton label="Skip" title={`Skip ${task.id}?`} confirm="Skip the task" isFinal request={skip}>
      <p>The run goes on without this task, and its work does not land.</p>
      <fieldset class="stack tight">
        <legend>Any tasks that depend on it</legend>
        <label>
          <input type="radio" name="dependents" value="run" defaultChecked /> still run
        </label>
        <label>
          <input type="radio" name="dependents" value="skip" /> are skipped too
        </label>
      </fieldset>
    </DialogButton>
  );
}
