import type { ComponentChildren, VNode } from "preact";

export type ButtonLook = "plain" | "primary" | "danger" | "slim";

interface ButtonProps {
  look?: ButtonLook;
  /** Without it, the button submits its form. */
  onClick?: (event: MouseEvent) => void;
  isOff?: boolean;
  children: ComponentChildren;
}

/** One that is off is not `disabled`, which would take the keyboard's focus from it. */
export function Button({ look = "plain", onClick, isOff = false, children }: ButtonProps): VNode {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${look}`}
      aria-disabled={isOff}
      onClick={(event) => (isOff ? event.preventDefault() : onClick?.(event))}
    >
      {children}
    </button>
  );
}
