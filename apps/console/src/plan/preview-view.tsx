import type { Preview } from "@laneway/client";
import type { VNode } from "preact";
import { Card, Facts } from "../ui/card.tsx";
import { Chips, More } from "../ui/chips.tsx";
import { count, counted } from "../ui/figures.tsx";

const MOST_ROWS = 30;

export function PreviewView({ preview }: { preview: Preview }): VNode {
  const { tasks, waves, conflicts, hot_paths, suggested_parallel } = preview;
  const facts = {
    Tasks: count(tasks),
    Waves: count(waves.length),
    "Wait for a scope": count(conflicts.length),
    "Suggested parallel": count(suggested_parallel),
  };
  return (
    <Card title="How it would run">
      <div class="padded stack">
        <Facts look="figures" facts={facts} />
        <ol class="waves stack tight">
          {waves.slice(0, MOST_ROWS).map((wave, index) => (
            <li>
              <span class="quiet small">Wave {index + 1}</span>
              <Chips items={wave} />
            </li>
          ))}
        </ol>
        <More total={waves.length} shown={MOST_ROWS} />
        {conflicts.length > 0 && (
          <div class="stack tight">
            <h3>Overlapping scopes</h3>
            {conflicts.slice(0, MOST_ROWS).map(({ task, overlaps }) => (
              <p>
                <code>{task}</code> waits for <code>{overlaps.join(", ")}</code>
              </p>
            ))}
            <More total={conflicts.length} shown={MOST_ROWS} />
            {hot_paths.map(({ path, tasks: users }) => (
              <p class="quiet">
                <code>{path}</code> is locked by {counted(users, "task")}. Listing it under <code>shared</code> would
                free it.
              </p>
            ))}
          </div>
        )}
      </div>
    </Card>
  );
}
