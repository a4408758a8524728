import type { Preview } from "@laneway/client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../live/use-action.ts";
import { linkTo, runLink } from "../place.ts";
import { ALL_RUNS } from "../run/trail.ts";
import { useConnection, useIdentity } from "../session/session.ts";
import { Empty } from "../ui/empty.tsx";
import { Problem } from "../ui/loaded.tsx";
import { PageHeading } from "../ui/page-heading.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { GoalFields, NO_GOAL, planOfGoal } from "./goal-fields.tsx";
import { PreviewView } from "./preview-view.tsx";

const EXAMPLE = `title: Invoice export
repo: https://git.example.com/shop/web.git
agents: { build: claude }
checks: [npm test]
tasks:
  - id: store
    prompt: Add the invoices table.
    scope: [src/store]`;

/** A plan that the gateway has found valid. Its key makes a second try after a lost reply give the same run. */
interface Previewed {
  text: string;
  preview: Preview;
  key: string;
}

function Outlook({ preview }: { preview?: Preview }): VNode {
  if (preview === undefined)
    return (
      <Empty title="Nothing previewed yet">
        A preview checks the plan and shows how it would run. It starts nothing.
      </Empty>
    );
  if (preview.tasks > 0) return <PreviewView preview={preview} />;
  return (
    <Empty title="The goal is valid">
      Once the run starts, the plan agent reads the repository and writes the tasks.
    </Empty>
  );
}

function Composer({ isGoal }: { isGoal: boolean }): VNode {
  const { client } = useConnection();
  const { isBusy, error, perform } = useAction();
  const [pasted, setPasted] = useState("");
  const [goal, setGoal] = useState(NO_GOAL);
  const [previewed, setPreviewed] = useState<Previewed>();
  const text = isGoal ? planOfGoal(goal) : pasted;
  const current = previewed?.text === text ? previewed : undefined;

  function preview(event: Event): void {
    event.preventDefault();
    const key = `console-${Date.now()}-${Math.random()}`;
    perform(async () => setPreviewed({ text, preview: await client.preview(text), key }));
  }

  function start(): void {
    perform(async () => location.assign(runLink((await client.submit(text, { key: current?.key })).id)));
  }

  const tabs = [
    { label: "From a plan", href: linkTo(["new"]), isCurrent: !isGoal },
    { label: "From a goal", href: linkTo(["new"], { from: "goal" }), isCurrent: isGoal },
  ];
  return (
    <div class="halves">
      <form class="card padded stack" onSubmit={preview}>
        <Tabs name="What to start from" look="pills" tabs={tabs} />
        {isGoal ? (
          <GoalFields goal={goal} onChange={setGoal} />
        ) : (
          <label class="field">
            Plan, in YAML or JSON
            <textarea
              class="mono"
              rows={18}
              required
              spellcheck={false}
              placeholder={EXAMPLE}
              value={pasted}
              onInput={(event) => setPasted(event.currentTarget.value)}
            />
          </label>
        )}
        <div class="row end">
          <button class={current ? "button" : "button primary"} disabled={isBusy}>
            Preview
          </button>
          <button
            type="button"
            class={current ? "button primary" : "button"}
            disabled={isBusy || !current}
            onClick={start}
          >
            Start the run
          </button>
        </div>
      </form>
      <div class="stack" aria-live="polite">
        <Problem error={error} />
        {(current || error === undefined) && <Outlook preview={current?.preview} />}
      </div>
    </div>
  );
}

export function NewRunPage({ isGoal }: { isGoal: boolean }): VNode {
  const { permissions } = useIdentity();
  return (
    <>
      <PageHeading title="New run" trail={[ALL_RUNS]} />
      {permissions.includes("submit") ? (
        <Composer isGoal={isGoal} />
      ) : (
        <Empty title="This token can only look">To start runs, sign in with a submitter's token.</Empty>
      )}
    </>
  );
}
