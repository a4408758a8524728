import type { ComponentChildren, VNode } from "preact";

export interface Tab {
  label: ComponentChildren;
  href: string;
  isCurrent: boolean;
}

/** Links, so that each choice has an address. */
export function Tabs({ name, look, tabs }: { name: string; look: "lined" | "pills"; tabs: Tab[] }): VNode {
  return (
    <nav class={`tabs ${look}`} aria-label={name}>
      {tabs.map(({ label, href, isCurrent }) => (
        <a key={href} href={href} aria-current={isCurrent}>
          {label}
        </a>
      ))}
    </nav>
  );
}
