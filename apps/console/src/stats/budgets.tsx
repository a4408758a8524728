import type { VNode } from "preact";
import { useLoad } from "../live/use-load.ts";
import { Card } from "../ui/card.tsx";
import { Cost, Moment } from "../ui/figures.tsx";

/** The budgets that bind the viewer's runs. Someone who has none sees nothing. */
export function Budgets(): VNode | null {
  const load = useLoad((client) => client.call("listOwnBudgets", {}), []);
  if (load.state !== "loaded" || load.value.items.length === 0) return null;
  return (
    <Card title="Your budgets">
      <div class="divided">
        {load.value.items.map(({ id, holder, name, cost_usd, per, spent_usd, renews_at }) => (
          <p class="entry" key={id}>
            <strong>{holder === "group" ? `The group ${name}` : name}</strong> has spent <Cost usd={spent_usd} /> of{" "}
            <Cost usd={cost_usd} /> a {per}.{" "}
            <span class="quiet">
              It renews on <Moment at={renews_at} />.
            </span>
          </p>
        ))}
      </div>
    </Card>
  );
}
