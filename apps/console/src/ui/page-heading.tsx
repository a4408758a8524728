import { toChildArray, type ComponentChildren, type VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Badge, type Status } from "./status.tsx";

interface PageHeadingProps {
  title: string;
  status?: Status;
  /** The pages above this one, from the top. */
  trail?: { label: string; href: string }[];
  detail?: ComponentChildren;
  /** The page's buttons. */
  children?: ComponentChildren;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Laneway`;
  }, [title]);
}

/** Short facts on one line, with a dot between each two. */
export function Details({ children }: { children: ComponentChildren }): VNode {
  return (
    <span class="details">
      {toChildArray(children).map((fact) => (
        <span>{fact}</span>
      ))}
    </span>
  );
}

export function PageHeading({ title, status, trail = [], detail, children }: PageHeadingProps): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useTitle(status ? `${status.label}: ${title}` : title);
  // As when a browser loads a page: the keyboard and a screen reader start again from the top.
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);

  return (
    <header class="page-heading row spread">
      <div class="stack tight">
        {trail.length > 0 && (
          <nav class="trail small" aria-label="Breadcrumbs">
            {trail.map(({ label, href }) => (
              <a href={href}>{label}</a>
            ))}
          </nav>
        )}
        <div class="row">
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {status && (
            <span role="status">
              <Badge status={status} />
            </span>
          )}
        </div>
        {detail && <p class="quiet">{detail}</p>}
      </div>
      {children}
    </header>
  );
}
