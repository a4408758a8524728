import { holderOfBudget } from "@laneway/domain";
import type { VNode } from "preact";
import { useLoad } from "../live/use-load.ts";
import { useConnection, useIdentity } from "../session/session.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Empty } from "../ui/empty.tsx";
import { leastLimitAbove } from "../ui/figures.tsx";
import { Loaded } from "../ui/loaded.tsx";

function Amount({ id }: { id: string }): VNode {
  const load = useLoad((client) => client.call("listBudgets", {}), []);
  return (
    <Loaded load={load}>
      {({ items }) => {
        const budget = items.find((each) => each.id === id);
        if (budget === undefined) return <Empty title="That budget is beyond this token's reach" />;
        const { cost_usd, per, spent_usd } = budget;
        return (
          <label class="field">
            Dollars a {per}
            <input
              type="number"
              name="cost"
              required
              min={leastLimitAbove(spent_usd)}
              step="any"
              defaultValue={cost_usd}
            />
            <input type="hidden" name="per" value={per} />
          </label>
        );
      }}
    </Loaded>
  );
}

/** Only an admin can raise one, and a group's is a setting of the gateway. */
export function RaiseBudget({ id }: { id: string }): VNode | null {
  const { client } = useConnection();
  const isAdmin = useIdentity().permissions.includes("manage_tokens");
  const { type, name } = holderOfBudget(id);
  if (!isAdmin || type === "group") return null;

  function raise(fields: FormData): Promise<unknown> {
    const per = fields.get("per") === "month" ? "month" : "day";
    return client.call("setBudget", { token: name, body: { cost_usd: Number(fields.get("cost")), per } });
  }
  return (
    <DialogButton
      label="Raise the budget"
      look="primary"
      title={`Raise the budget of ${name}`}
      confirm="Raise it and go on"
      request={raise}
    >
      <Amount id={id} />
    </DialogButton>
  );
}
