import type { JSX } from 'preact';

/** Outlines on a 20 by 20 grid. */
const PATHS = {
  play: 'M6.5 4v12l10-6z',
  reverse: 'M13.5 4v12l-10-6z',
  pause: 'M6 4.5h2v11H6zM12 4.5h2v11h-2z',
  reset: 'M5 4.5v11M15 4.5v11L7.5 10z',
  back: 'M12 5l-5 5 5 5',
  forward: 'M8 5l5 5-5 5',
  down: 'M6 8.5l4 4 4-4',
  loop: 'M4 10V9a3 3 0 013-3h9M13.5 3.5L16 6l-2.5 2.5M16 10v1a3 3 0 01-3 3H4M6.5 11.5L4 14l2.5 2.5',
  sidebar: 'M3 4h14v12H3zM8 4v12',
  one: 'M3 4h14v12H3z',
  two: 'M3 4h14v12H3zM10 4v12',
  four: 'M3 4h14v12H3zM10 4v12M3 10h14',
  fit: 'M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4M8 8h4v4H8z',
  section: 'M4 4h12v12H4zM4 10l6-6M4 16L16 4M10 16l6-6',
  explode: 'M10 2.5l6 2.5-6 2.5L4 5zM4 10l6 2.5 6-2.5M4 15l6 2.5 6-2.5',
  share: 'M10 3v9.5M6.5 9.5L10 13l3.5-3.5M4 13.5v3h12v-3',
  theme: 'M10 3a7 7 0 100 14 7 7 0 000-14zM10 3v14M10 7h6M10 10h7M10 13h6',
  help: 'M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15zM8 8a2 2 0 113 1.7c-.7.4-1 .8-1 1.5M10 13.8v.1',
  eye: 'M2.5 10C4.5 6.5 7 5 10 5s5.5 1.5 7.5 5c-2 3.5-4.5 5-7.5 5s-5.5-1.5-7.5-5zM10 8a2 2 0 100 4 2 2 0 000-4z',
  hidden: 'M2.5 8c2 3 4.5 4.5 7.5 4.5S15.5 11 17.5 8M10 12.5v3M5.5 11.3L4 13.8M14.5 11.3l1.5 2.5',
  ghost: 'M4.5 16.5V9a5.5 5.5 0 0111 0v7.5l-2.75-2-2.75 2-2.75-2zM8 9v.5M12 9v.5',
  isolate: 'M10 7a3 3 0 100 6 3 3 0 000-6zM3.5 6.5v-3h3M13.5 3.5h3v3M16.5 13.5v3h-3M6.5 16.5h-3v-3',
  follow: 'M10 5a5 5 0 100 10 5 5 0 000-10zM10 2v5M10 13v5M2 10h5M13 10h5',
  close: 'M5.5 5.5l9 9M14.5 5.5l-9 9',
  check: 'M4.5 10.5l3.5 3.5 7.5-8',
  flip: 'M4 7h12M13 4l3 3-3 3M16 13H4M7 10l-3 3 3 3',
  link: 'M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 015 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 01-5-5L6 9',
  beside: 'M2.5 5h6v10h-6zM11.5 5h6v10h-6z',
  warning: 'M10 3.5l7.5 13h-15zM10 8.5v3.5M10 14.2v.1',
  add: 'M10 4.5v11M4.5 10h11',
  undo: 'M7 4.5L3.5 8 7 11.5M3.5 8H12a4 4 0 010 8H8',
  redo: 'M13 4.5L16.5 8 13 11.5M16.5 8H8a4 4 0 000 8h4',
  save: 'M4 4h9.5L16 6.5V16H4zM7 4v3.5h5V4M7 16v-4.5h6V16',
  remove: 'M4 6h12M8 6V4h4v2M5.5 6l.8 10h7.4l.8-10',
  grab: 'M5 3.5l10.5 5.5-4.5 1.5-1.5 4.5zM11 10.5l5 5',
} as const;

export type IconName = keyof typeof PATHS;

const FILLED: readonly IconName[] = ['play', 'reverse', 'pause', 'reset'];

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} fill={FILLED.includes(name) ? 'currentColor' : 'none'} />
    </svg>
  );
}
