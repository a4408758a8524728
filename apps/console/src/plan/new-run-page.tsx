import type { Preview } from "@laneway/client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../live/use-action.ts";
import { useDraft } from "../live/use-draft.ts";
import { linkTo, runLink } from "../place.ts";
import { ALL_RUNS } from "../run/trail.ts";
import { useConnection, useIdentity } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/empty.tsx";
import { Problem } from "../ui/loaded.tsx";
import { PageHeading } from "../ui/page-heading.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { GoalFields, planOfGoal, useGoal } from "./goal-fields.tsx";
import { PlanField } from "./plan-field.tsx";
import { PreviewView } from "./preview-view.tsx";

const EXAMPLE = `title: Invoice export
repo: https://git.example.com/shop/web.git
agents: { build: claude }
checks: [npm test]
tasks:
  - id: store
    prompt: Add the invoices table.
    scope: [src/store]`;

/** A plan that the gateway has found valid. */
interface Previewed {
  text: string;
  preview: Preview;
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
  const pasted = useDraft("new/plan");
  const goal = useGoal();
  // It lasts until a run is known to have started, so trying again after a lost reply finds the same run.
  const submission = useDraft("new/submission");
  const [previewed, setPreviewed] = useState<Previewed>();
  const text = isGoal ? planOfGoal(goal) : pasted.text;
  const current = previewed?.text === text ? previewed : undefined;

  function preview(event: Event): void {
    event.preventDefault();
    setPreviewed(undefined);
    perform(async () => setPreviewed({ text, preview: await client.preview(text, { for_submit: "true" }) }));
  }

  function start(): void {
    const id = submission.text || `console-${Date.now()}-${Math.random()}`;
    submission.set(id);
    perform(async () => {
      const run = await client.submit(text, { key: `${id}-${current?.preview.plan_digest}` });
      submission.set("");
      location.assign(runLink(run.id));
    });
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
          <GoalFields goal={goal} />
        ) : (
          <PlanField text={pasted.text} placeholder={EXAMPLE} onInput={pasted.set} />
        )}
        <div class="row end">
          <Button look={current ? "plain" : "primary"} isOff={isBusy}>
            Preview
          </Button>
          <Button look={current ? "primary" : "plain"} isOff={isBusy || !current} onClick={start}>
            Start the run
          </Button>
        </div>
      </form>
      <div class="stack" aria-live="polite">
        <Problem error={error} hidesLines={isGoal} />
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
