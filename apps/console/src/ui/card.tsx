import type { ComponentChildren, VNode } from "preact";

interface CardProps {
  title: string;
  /** Shown beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, tools, children }: CardProps): VNode {
  return (
    <section class="card" aria-label={title}>
      <header class="row spread">
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

/** Named values. One that is null or false is left out. */
export function Facts({ facts, look }: { facts: Record<string, ComponentChildren>; look: "figures" | "list" }): VNode {
  const known = Object.entries(facts).filter(([, value]) => value !== null && value !== false);
  return (
    <dl class={`facts ${look}`}>
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
