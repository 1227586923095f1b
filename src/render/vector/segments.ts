import { lerp, type Vec2, type Vec3 } from '../../core/vectors.js';
import type { Body } from './body.js';
import { boxOf, type Polygon, sidesOf, sidesOfBox, stretchWithin } from './polygon.js';
import { PolygonGrid } from './polygon-grid.js';

/** A piece of an edge or a line, in the picture's space. */
export interface Segment {
  readonly body: Body;
  readonly from: Vec3;
  readonly to: Vec3;
}

/** In pixels. A shorter piece or gap is a crack between two triangles. */
const SHORTEST = 0.01;
/** In pixels. An edge that borders a polygon counts as lying on it. */
const BORDER = 0.02;

export function segmentsIn(points: readonly number[], body: Body): Segment[] {
  return Array.from({ length: points.length / 6 }, (_, i) => ({
    body,
    from: [points[6 * i], points[6 * i + 1], points[6 * i + 2]],
    to: [points[6 * i + 3], points[6 * i + 4], points[6 * i + 5]],
  }));
}

export const lengthOf = ({ from, to }: Segment): number => Math.hypot(to[0] - from[0], to[1] - from[1]);

export const partOf = (segment: Segment, start: number, end: number): Segment =>
  start <= 0 && end >= 1
    ? segment
    : { body: segment.body, from: lerp(segment.from, segment.to, start), to: lerp(segment.from, segment.to, end) };

/** Splits a segment into what these stretches of it cover, and what they leave. */
export function splitBy(segment: Segment, stretches: Vec2[]): { covered: Segment[]; left: Segment[] } {
  if (stretches.length === 0) return { covered: [], left: [segment] };
  const least = SHORTEST / lengthOf(segment);
  const [covered, left]: Segment[][] = [[], []];
  let [start, end] = [0, 0];
  for (const [from, to] of [...stretches.sort((a, b) => a[0] - b[0]), [1, 1]]) {
    if (from - end > least) {
      if (end - start > least) covered.push(partOf(segment, start, end));
      left.push(partOf(segment, end, from));
      start = from;
    }
    end = Math.max(end, to);
  }
  if (end - start > least) covered.push(partOf(segment, start, end));
  return { covered, left };
}

/** Finds the segments that a fill would paint over, so that they can be drawn again. */
export class SegmentFinder {
  private readonly grid: PolygonGrid;

  constructor(private readonly segments: readonly Segment[]) {
    this.grid = new PolygonGrid(segments.map(({ from, to }) => [from[0], from[1], to[0], to[1]]));
  }

  /** The parts of the accepted segments that lie on these polygons or along their borders. */
  on(polygons: readonly Polygon[], accepts: (body: Body) => boolean = () => true): Segment[] {
    const found = new Map<Segment, Vec2[]>();
    for (const polygon of polygons) {
      const near = this.grid.near(polygon).filter((index) => accepts(this.segments[index].body));
      const sides = near.length > 0 ? [...sidesOf(polygon), ...sidesOfBox(boxOf(polygon))] : [];
      for (const index of near) {
        const segment = this.segments[index];
        const stretch = stretchWithin(sides, segment.from, segment.to, BORDER);
        if (stretch[0] >= stretch[1]) continue;
        if (!found.get(segment)?.push(stretch)) found.set(segment, [stretch]);
      }
    }
    return [...found].flatMap(([segment, stretches]) => splitBy(segment, stretches).covered);
  }
}
