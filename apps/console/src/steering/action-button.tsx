import type { ComponentChildren, VNode } from "preact";
import { useAction } from "../live/use-action.ts";
import { Problem } from "../ui/loaded.tsx";

interface ActionButtonProps {
  request: () => Promise<unknown>;
  isPrimary?: boolean;
  children: ComponentChildren;
}

/** A button that acts at once, and shows a refusal beside itself. */
export function ActionButton({ request, isPrimary, children }: ActionButtonProps): VNode {
  const { isBusy, error, perform } = useAction();
  return (
    <>
      <button
        type="button"
        class={isPrimary ? "button primary" : "button"}
        disabled={isBusy}
        onClick={() => perform(request)}
      >
        {children}
      </button>
      <Problem error={error} />
    </>
  );
}
