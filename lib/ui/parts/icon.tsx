import type { Html } from "../visit.ts";

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5z";

const SHAPES = {
  active: `${RING}M8 7.25a.75.75 0 1 0 .01 0`,
  paused: `${RING}M6.5 6v4m3-4v4`,
  blocked: `${RING}M5.5 8h5`,
  done: `${RING}M5.5 8.2l1.8 1.8 3.2-3.7`,
  dismissed: `${RING}M6 6l4 4m0-4l-4 4`,
  now: "M4.75 2h6.5a1 1 0 0 1 1 1v11L8 11l-4.25 3V3a1 1 0 0 1 1-1z",
  work: "M2.5 4h.01M2.5 8h.01M2.5 12h.01M5.5 4h8m-8 4h8m-8 4h8",
  progress: "M3.5 13.5v-4m4.5 4v-11m4.5 11v-7",
  settings: "M2 5h6.5m3.5 0h2M2 11h2m3.5 0H14M10.25 3.25a1.75 1.75 0 1 0 .01 0M5.75 9.25a1.75 1.75 0 1 0 .01 0",
  chevron: "M3.5 6l4.5 4.5L12.5 6",
  plus: "M8 3v10M3 8h10",
  check: "M3.5 8.5l3 3 6-7",
  close: "M4 4l8 8m0-8l-8 8",
  pause: "M5.5 3.5v9m5-9v9",
  play: "M4.5 3l8 5-8 5z",
  next: "M3 8h10M9 4l4 4-4 4",
  copy: "M6.5 5.5h6a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-6a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1zM2.5 10V3.5a1 1 0 0 1 1-1H10",
  edit: "M2.75 13.25l.6-3 7.4-7.4a1.7 1.7 0 0 1 2.4 2.4l-7.4 7.4z",
  search: "M7 2.5a4.5 4.5 0 1 0 .01 0M10.3 10.3l3.2 3.2",
  bell: "M3 11.5c.8-.9 1.25-1.8 1.25-3.25V6.25a3.75 3.75 0 0 1 7.5 0v2c0 1.45.45 2.35 1.25 3.25zM6.75 14h2.5",
  fork: "M8 14V9.5L4 5.5V2.5m4 7l4-4v-3",
};

type IconName = keyof typeof SHAPES;

/** A small line drawing. Without a label it is decoration. */
export function Icon({ name, label }: { name: IconName; label?: string }): Html {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" {...meaning}>
      <path d={SHAPES[name]} />
    </svg>
  );
}
