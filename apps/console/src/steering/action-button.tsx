import type { ComponentChildren, VNode } from "preact";
import { useAction } from "../live/use-action.ts";
import { Button, type ButtonLook } from "../ui/button.tsx";
import { Problem } from "../ui/loaded.tsx";

interface ActionButtonProps {
  request: () => Promise<unknown>;
  look?: ButtonLook;
  children: ComponentChildren;
}

/** A button that acts at once, and shows a refusal beside itself. */
export function ActionButton({ request, look, children }: ActionButtonProps): VNode {
  const { isBusy, error, perform } = useAction();
  return (
    <>
      <Button look={look} isOff={isBusy} onClick={() => perform(request)}>
        {children}
      </Button>
      <Problem error={error} />
    </>
  );
}
