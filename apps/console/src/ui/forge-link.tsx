import type { ComponentChildren, VNode } from "preact";

interface ForgeLinkProps {
  url: string | null | undefined;
  look?: string;
  children: ComponentChildren;
}

/** The address comes from a forge, so only one for the web becomes a link. */
export function ForgeLink({ url, look, children }: ForgeLinkProps): VNode | null {
  if (!url || !/^https?:\/\//i.test(url)) return null;
  return (
    <a class={look} href={url}>
      {children}
    </a>
  );
}
