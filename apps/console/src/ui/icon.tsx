import type { VNode } from "preact";

const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2";

const PATHS = {
  ring: RING,
  done: `${RING}M5.5 8.2l1.7 1.7 3.3-3.6`,
  attention: `${RING}M8 5v3.4M8 11v.01`,
  stopped: `${RING}M5.5 8h5`,
  paused: `${RING}M6.5 6v4M9.5 6v4`,
  working: "M8 2a6 6 0 1 1-6 6",
  split: "M2 8h4l4-4h4M6 8l4 4h4",
  folded: "M6 4l4 4-4 4",
  unfolded: "M4 6l4 4 4-4",
  plus: "M8 3v10M3 8h10",
  theme: "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7",
  leave: "M6 2.5H3v11h3M7 8h7M11 5l3 3-3 3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" data-icon={name} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
