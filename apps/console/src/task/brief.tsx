import type { TaskDetail } from "@laneway/client";
import type { VNode } from "preact";
import { taskLink } from "../place.ts";
import { Card, Facts } from "../ui/card.tsx";
import { Chips } from "../ui/chips.tsx";
import { Prose } from "../ui/prose.tsx";
import { inWords } from "../ui/status.tsx";

export function Passage({ title, text }: { title: string; text: string | null }): VNode | null {
  if (!text) return null;
  return (
    <div>
      <h3>{title}</h3>
      <Prose text={text} look="bounded" />
    </div>
  );
}

/** What the task was asked to do, and any answer to that. */
export function Brief({ run, task }: { run: string; task: TaskDetail }): VNode {
  const linkOf = (id: string): string => taskLink(run, id);
  const facts = {
    Scope: task.mode === "advise" ? "Read-only" : <Chips items={task.scope} most={Infinity} />,
    Checks: task.checks.length > 0 && <Chips items={task.checks} most={Infinity} />,
    "Depends on": task.depends_on.length > 0 && <Chips items={task.depends_on} linkOf={linkOf} />,
    "Part of": task.parent !== null && <Chips items={[task.parent]} linkOf={linkOf} />,
    Risk: inWords(task.risk),
  };
  return (
    <Card title="Prompt">
      <div class="beside padded">
        <div class="stack">
          <Prose text={task.prompt} look="bounded" />
          {task.notes.map((note) => (
            <Passage title="Note from a person" text={note} />
          ))}
          {task.answer && <Passage title="Answer" text={task.summary} />}
          {task.outcome === "split" && <Passage title="What its parts did" text={task.summary} />}
          {task.answer?.cut && <p class="quiet">The answer was longer, and is cut here.</p>}
          <Passage title="Why nothing had to change" text={task.evidence} />
        </div>
        <Facts look="list" facts={facts} />
      </div>
    </Card>
  );
}
