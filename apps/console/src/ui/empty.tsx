import type { ComponentChildren, VNode } from "preact";

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p class="quiet">{children}</p>
    </div>
  );
}
