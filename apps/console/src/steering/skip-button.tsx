import type { RunReport, TaskReport } from "@laneway/client";
import { isFinished } from "@laneway/domain";
import type { VNode } from "preact";
import { useLoad } from "../live/use-load.ts";
import { useConnection } from "../session/session.ts";
import { Chips } from "../ui/chips.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { counted } from "../ui/figures.tsx";
import { Loaded } from "../ui/loaded.tsx";

/** The unfinished tasks that need this one, however indirectly. */
function dependentsOf(id: string, tasks: readonly TaskReport[]): string[] {
  const direct = new Map<string, string[]>(tasks.map((task) => [task.id, []]));
  for (const task of tasks.filter(({ state }) => !isFinished(state))) {
    for (const dependency of task.depends_on) direct.get(dependency)?.push(task.id);
  }
  // The loop adds to the set, so that it reaches the dependents of dependents.
  const found = new Set(direct.get(id));
  for (const each of found) for (const dependent of direct.get(each) ?? []) found.add(dependent);
  return [...found];
}

function Dependents({ run, task }: { run: string; task: string }): VNode {
  const load = useLoad(async (client) => dependentsOf(task, await client.tasks(run)), []);
  return (
    <Loaded load={load}>
      {(dependents) =>
        dependents.length === 0 ? (
          <p class="quiet">No task depends on it.</p>
        ) : (
          <fieldset class="stack tight">
            <legend>It is needed by {counted(dependents.length, "task")}</legend>
            <Chips items={dependents} />
            <label>
              <input type="radio" name="dependents" value="run" required /> What needs it still runs
            </label>
            <label>
              <input type="radio" name="dependents" value="skip" /> What needs it is skipped too
            </label>
          </fieldset>
        )
      }
    </Loaded>
  );
}

export function SkipButton({ run, task }: { run: RunReport; task: TaskReport }): VNode {
  const { client } = useConnection();
  function skip(fields: FormData): Promise<unknown> {
    const dependents = (["run", "skip"] as const).find((choice) => choice === fields.get("dependents"));
    return client.skip(run.id, task.id, { dependents });
  }
  return (
    <DialogButton label="Skip" title={`Skip ${task.id}?`} confirm="Skip the task" isFinal request={skip}>
      <p>The run goes on without this task, and its work does not land.</p>
      <Dependents run={run.id} task={task.id} />
    </DialogButton>
  );
}
