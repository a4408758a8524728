import type { RunPlan, RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLoad } from "../live/use-load.ts";
import { amendPlace, linkHere } from "../place.ts";
import { useConnection, useMaySteer } from "../session/session.ts";
import { ActionButton } from "../steering/action-button.tsx";
import { Card, Facts } from "../ui/card.tsx";
import { Cost, count, shortHash } from "../ui/figures.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { NewerNotice } from "../ui/newer-notice.tsx";
import { withControlsShown } from "../ui/visible-text.ts";
import { PlanEditor } from "./plan-editor.tsx";
import { PreviewView } from "./preview-view.tsx";

function Approval({
  run,
  digest,
  onReread,
}: {
  run: RunReport;
  digest: string | null;
  onReread: () => void;
}): VNode | null {
  const { client } = useConnection();
  const maySteer = useMaySteer(run);
  if (digest === null || run.digest === null) return null;
  if (digest !== run.digest) {
    return (
      <NewerNotice button="Show the new plan" onShow={onReread}>
        The plan has changed since this page was opened.
      </NewerNotice>
    );
  }
  if (run.reason?.code !== "approval.required") return null;
  return (
    <div class="notice row spread" data-tone="attention">
      <p>
        <strong>This plan waits for approval.</strong> An approval covers exactly what is shown here, from this base
        commit.
      </p>
      {maySteer && (
        <ActionButton look="primary" request={() => client.approveRun(run.id, digest)}>
          Approve the plan
        </ActionButton>
      )}
    </div>
  );
}

function Terms({ run, plan: { base, base_commit, target, budget, digest } }: { run: RunReport; plan: RunPlan }): VNode {
  const facts = {
    Repository: <code>{run.repo}</code>,
    Base:
      base_commit === null ? (
        "Not known yet"
      ) : (
        <code title={base_commit}>
          {base} at {shortHash(base_commit)}
        </code>
      ),
    Target: <code>{target}</code>,
    Pool: run.pool,
    Parallel: count(budget.parallel),
    "Cost limit": budget.cost_usd === null ? "None" : <Cost usd={budget.cost_usd} />,
    "Lane limit": count(budget.lanes),
    Digest: digest !== null && <code>{digest}</code>,
  };
  return (
    <Card title="Terms">
      <div class="padded">
        <Facts look="list" facts={facts} />
      </div>
    </Card>
  );
}

/** A plan never changes under its reader: the approval is of the digest that was loaded with it. */
export function PlanView({ run, isEditing }: { run: RunReport; isEditing: boolean }): VNode {
  const maySteer = useMaySteer(run);
  const [reading, setReading] = useState(0);
  // These change the digest only while an approval is due. At other times the page simply follows them.
  const settings = run.reason?.code !== "approval.required" && JSON.stringify([run.parallel, run.limits]);
  // The digest is read first. Should the plan change before its text is read, the gateway refuses that digest.
  const load = useLoad(
    async (client) => ({ plan: await client.plan(run.id), file: await client.planFile(run.id) }),
    [reading, run.digest === null, settings],
  );
  function stopEditing(): void {
    amendPlace({ edit: undefined });
    setReading(reading + 1);
  }
  const editLink = maySteer && !isEditing && (
    <a class="button slim" href={linkHere({ edit: "yes" })}>
      Edit
    </a>
  );
  return (
    <Loaded load={load}>
      {({ plan, file }) => (
        <>
          {!isEditing && <Approval run={run} digest={plan.digest} onReread={() => setReading(reading + 1)} />}
          <div class="halves">
            <Card title="Plan" tools={editLink}>
              {isEditing && maySteer ? (
                <PlanEditor run={run.id} file={file} onDone={stopEditing} />
              ) : (
                <pre class="plan-file" tabIndex={0}>
                  {withControlsShown(file)}
                </pre>
              )}
            </Card>
            <div class="stack wide">
              {plan.preview && <PreviewView preview={plan.preview} />}
              <Terms run={run} plan={plan} />
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}
