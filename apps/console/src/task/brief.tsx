import type { TaskDetail } from "@laneway/client";
import type { VNode } from "preact";
import { taskLink } from "../place.ts";
import { Card, Facts } from "../ui/card.tsx";
import { inWords } from "../ui/status.tsx";

function Chips({ items, linkOf }: { items: string[]; linkOf?: (item: string) => string }): VNode {
  return (
    <span class="chips">
      {items.map((item) =>
        linkOf ? (
          <a class="chip" href={linkOf(item)}>
            {item}
          </a>
        ) : (
          <span class="chip">{item}</span>
        ),
      )}
    </span>
  );
}

function Passage({ title, text }: { title: string; text: string | null }): VNode | null {
  if (text === null) return null;
  return (
    <div>
      <h3>{title}</h3>
      <p class="prose">{text}</p>
    </div>
  );
}

/** What the task was asked to do, and what its agent had to say. */
export function Brief({ run, task }: { run: string; task: TaskDetail }): VNode {
  const linkOf = (id: string): string => taskLink(run, id);
  const facts = {
    Scope: task.mode === "advise" ? "Read-only" : <Chips items={task.scope} />,
    Checks: task.checks.length > 0 && <Chips items={task.checks} />,
    "Depends on": task.depends_on.length > 0 && <Chips items={task.depends_on} linkOf={linkOf} />,
    "Part of": task.parent !== null && <Chips items={[task.parent]} linkOf={linkOf} />,
    Risk: inWords(task.risk),
  };
  return (
    <Card title="Prompt">
      <div class="beside padded">
        <div class="brief stack">
          <p class="prose">{task.prompt}</p>
          {task.notes.map((note) => (
            <Passage title="Note from a person" text={note} />
          ))}
          <Passage title={task.answer ? "Answer" : "The agent's summary"} text={task.summary} />
          {task.answer?.cut && <p class="quiet">The answer was longer, and is cut here.</p>}
          <Passage title="Why nothing had to change" text={task.evidence} />
        </div>
        <Facts look="list" facts={facts} />
      </div>
    </Card>
  );
}
