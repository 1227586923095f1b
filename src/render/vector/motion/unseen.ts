import { distance, lerp, ORIGIN, subtract, type Vec3 } from '../../../core/vectors.js';
import { type Box, boxesTouch } from '../../boxes.js';
import { type Body, isOpaque } from '../body.js';
import { shiftBox } from '../polygon.js';
import { showsHidden } from '../sight.js';
import { Cutout } from './cutout.js';
import type { Interval } from './intervals.js';

/** What is never seen of a body in one form, at any time of the film. */
export type Unseen = (key: string, form: number | undefined) => Body['unseen'];

/** In pixels. Bodies move at most this far between two looks, and each look has a pixel to spare on every side. */
const MAX_STEP = 3;
/** In pixels: room for the width of lines at the edge of the view. */
const VIEW_MARGIN = 3;
/** In pixels. A cover that has shifted by less still hides the same. */
const SAME_PLACE = 0.25;

/** What has been found so far of a body in one form. */
interface Finding {
  /** The triangles of its surface that face the eye, and have not been seen yet. */
  readonly hidden: Set<number>;
  isSeen: boolean;
}

/** Items of a cutout that are hidden for as long as the same covers stay in the same places relative to it. */
interface Batch {
  readonly items: number[];
  /** An absent cover stands for the edge of the view. */
  readonly covers: readonly { readonly cover: Cutout | undefined; readonly offset: Vec3 }[];
}

/** A cutout in the present interval. */
interface Placed {
  readonly cutout: Cutout;
  readonly finding: Finding | undefined;
  /** Undefined until the first look. */
  batches: readonly Batch[] | undefined;
}

/**
 * Finds the triangles that other bodies, or the edge of the view, hide throughout a film. A drawing that is shifted or
 * painted over is stored whole, so it would otherwise hold what nobody sees, such as a gear in a closed case.
 */
export function findUnseen(intervals: readonly Interval[], view: Box): Unseen {
  const limits = shiftBox(view, 0, 0, VIEW_MARGIN);
  const nameOf = (key: string, form: number | undefined): string => `${form} ${key}`;
  const uses = new Map<string, number>();
  for (const { moments } of intervals) {
    for (const [key, form] of moments[0].forms) uses.set(nameOf(key, form), (uses.get(nameOf(key, form)) ?? 0) + 1);
  }
  const findings = new Map<string, Finding>();
  let placed = new Map<string, Placed>();
  for (const interval of intervals) {
    const [{ bodies, forms }] = interval.moments;
    const next = new Map<string, Placed>();
    for (const [key, body] of bodies) {
      const name = nameOf(key, forms.get(key));
      // What is drawn once, while nothing moves, is painted last and clipped exactly.
      const isClipped = uses.get(name) === 1 && interval.paths.size === 0;
      const isExempt = isClipped || showsHidden(body) || body.view.mode === 'wireframe';
      next.set(name, placed.get(name) ?? place(new Cutout(body, limits), name, isExempt ? undefined : findings));
    }
    placed = next;
    lookThrough(interval, [...placed.values()]);
  }
  return (key, form) => {
    const finding = findings.get(nameOf(key, form));
    return finding && (finding.isSeen ? finding.hidden : 'all');
  };
}

function place(cutout: Cutout, name: string, findings: Map<string, Finding> | undefined): Placed {
  if (!findings) return { cutout, finding: undefined, batches: [] };
  const finding = findings.get(name) ?? { hidden: new Set(cutout.sources), isSeen: false };
  findings.set(name, finding);
  return { cutout, finding, batches: undefined };
}

function lookThrough({ moments, paths, sheer }: Interval, placed: readonly Placed[]): void {
  const [{ bodies }] = moments;
  const cutouts = placed.map(({ cutout }) => cutout);
  const opaque = new Set(cutouts.filter(({ key }) => !sheer.has(key) && isOpaque(bodies.get(key) as Body)));
  const look = (moving: readonly Cutout[], shiftOf: (key: string) => Vec3): void => {
    for (const cutout of moving) cutout.moveTo(bodies.get(cutout.key)?.origin ?? ORIGIN, shiftOf(cutout.key));
    for (const one of placed) lookAt(one, opaque, paths);
  };
  look(cutouts, () => ORIGIN);
  const movers = cutouts.filter(({ key }) => paths.has(key));
  for (let i = 1; i < moments.length && movers.length > 0; i++) {
    const longest = [...paths.values()].reduce((most, path) => Math.max(most, distance(path[i - 1], path[i])), 0);
    const steps = Math.ceil(longest / MAX_STEP);
    for (let step = 1; step <= steps; step++) {
      look(movers, (key) => {
        const path = paths.get(key);
        return path ? lerp(path[i - 1], path[i], step / steps) : ORIGIN;
      });
    }
  }
}

/** Tests again those of a body's hidden items whose covers have moved or gone. */
function lookAt(one: Placed, opaque: ReadonlySet<Cutout>, paths: Interval['paths']): void {
  const { cutout, finding } = one;
  if (!finding) return;
  const offsetOf = (cover: Cutout | undefined): Vec3 => subtract(cover?.shift ?? ORIGIN, cutout.shift);
  const holds = ({ covers }: Batch): boolean =>
    covers.every(
      ({ cover, offset }) => (!cover || opaque.has(cover)) && distance(offsetOf(cover), offset) < SAME_PLACE,
    );
  if (one.batches?.every(holds)) return;
  const { sources } = cutout;
  const items = one.batches?.flatMap((batch) => (holds(batch) ? [] : batch.items)) ?? [...sources.keys()];

  // Covers that stand still come first, as a batch that they hide seldom needs another test.
  const near = [...opaque]
    .filter((cover) => cover !== cutout && boxesTouch(cover.box, cutout.box))
    .sort((a, b) => Number(paths.has(a.key)) - Number(paths.has(b.key)));
  const batches = new Map<string, Batch>();
  for (const item of items) {
    const source = sources[item];
    if (!finding.hidden.has(source)) continue;
    const used = cutout.coversOf(item, near);
    if (!used) {
      finding.hidden.delete(source);
      finding.isSeen = true;
      continue;
    }
    const name = used.join();
    if (batches.get(name)?.items.push(item)) continue;
    const covers = [...used.map((i) => near[i]), ...(cutout.isInView ? [] : [undefined])];
    batches.set(name, { items: [item], covers: covers.map((cover) => ({ cover, offset: offsetOf(cover) })) });
  }
  one.batches = [...(one.batches ?? []).filter(holds), ...batches.values()];
}
