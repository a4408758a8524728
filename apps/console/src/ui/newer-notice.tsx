import type { ComponentChildren, VNode } from "preact";
import { Button } from "./button.tsx";

interface NewerNoticeProps {
  button: string;
  onShow: () => void;
  children: ComponentChildren;
}

/** Says that what a person is reading has been overtaken, and leaves the moment of the change to them. */
export function NewerNotice({ button, onShow, children }: NewerNoticeProps): VNode {
  return (
    <div class="notice row spread" data-tone="attention" role="alert">
      <strong>{children}</strong>
      <Button onClick={onShow}>{button}</Button>
    </div>
  );
}
