import { lerp, pointAt, type Vec3 } from '../../core/vectors.js';
import type { Line } from '../../look/picture.js';
import { type Box, boxRound, growBox } from './boxes.js';
import type { Address, Engine } from './engine.js';
import { EdgeRule, type Ink, PEN_BYTES, reachOf, writePen } from './pens.js';
import { type ClipPoint, NEAR, type Projection } from './projection.js';

/** A few segments of a line on the screen. A growing trail changes only its last stretch. */
export interface Stretch {
  readonly ink: Ink;
  /** x, y and depth of the start and the end of each segment. */
  readonly ends: readonly Vec3[];
}

export interface StagedStretch {
  /** Of its pen, which its segments follow. */
  readonly address: Address;
  readonly segmentBytes: number;
  readonly box: Box;
  readonly reach: number;
}

const SEGMENT_BYTES = 48;
const SEGMENTS_PER_STRETCH = 32;
/** Lines are cut this many pixels outside the view, which is more than any is wide. */
const SURROUND = 64;
/** A shorter dash pattern could not be seen, and would make a great many segments. */
const SHORTEST_PATTERN = 1;
/** Gives a line that is seen end-on a length, so that it shows as a dot. */
const DOT_LENGTH = 0.01;

export function stretchesOf({ points, stroke, hiddenOpacity }: Line, projection: Projection, area: Box): Stretch[] {
  const { color, width, opacity } = stroke;
  const ink = { color, width, opacity, hiddenOpacity: opacity * hiddenOpacity, rule: EdgeRule.none };
  const surround = growBox(area, SURROUND);
  const dash = stroke.dash?.every((part) => part >= 0) ? stroke.dash : [];
  const pattern = dash.length % 2 ? [...dash, ...dash] : dash;
  const period = pattern.reduce((sum, part) => sum + part, 0);
  const ends: Vec3[] = [];
  let travelled = 0;
  for (let i = 1; i < points.length / 3; i++) {
    const seen = clipSegment(projection.point(pointAt(points, i - 1)), projection.point(pointAt(points, i)), surround);
    if (!seen) continue;
    const [from, to] = seen;
    const size = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (size < DOT_LENGTH) ends.push(from, [from[0] + DOT_LENGTH, from[1], to[2]]);
    else if (period < SHORTEST_PATTERN) ends.push(from, to);
    else for (const at of dashEnds(pattern, travelled % period, size)) ends.push(lerp(from, to, at / size));
    travelled += size;
  }
  const step = 2 * SEGMENTS_PER_STRETCH;
  return Array.from({ length: Math.ceil(ends.length / step) }, (_, i) => ({
    ink,
    ends: ends.slice(i * step, (i + 1) * step),
  }));
}

export function stageStretch({ ink, ends }: Stretch, engine: Engine): StagedStretch {
  const segmentBytes = (ends.length / 2) * SEGMENT_BYTES;
  const address = engine.allocate(PEN_BYTES + segmentBytes);
  const writer = engine.writerAt(address);
  // A line that lies on a surface shows over its whole width.
  writePen(writer, ink, reachOf(ink.width));
  for (let i = 0; i < ends.length; i += 2)
    writer
      .vector(ends[i], 1)
      .vector(ends[i + 1], 1)
      .word(address)
      .float(0)
      .float(0)
      .word(0);
  return { address, segmentBytes, box: boxRound(ends), reach: reachOf(ink.width) };
}

/** Where each dash starts and ends along a segment that begins `phase` into the pattern. */
function dashEnds(pattern: readonly number[], phase: number, size: number): number[] {
  const ends: number[] = [];
  for (let i = 0, at = -phase; at < size; at += pattern[i++ % pattern.length]) {
    const end = at + Math.max(DOT_LENGTH, pattern[i % pattern.length]);
    if (i % 2 === 0 && end > 0) ends.push(Math.max(0, at), Math.min(size, end));
  }
  return ends;
}

/** The part of a segment that lies beyond the near plane and within the box, on the screen. */
function clipSegment(a: ClipPoint, b: ClipPoint, { left, top, right, bottom }: Box): [Vec3, Vec3] | undefined {
  const insides = ([x, y, , w]: ClipPoint): number[] => [
    w - NEAR,
    x - left * w,
    right * w - x,
    y - top * w,
    bottom * w - y,
  ];
  const [atA, atB] = [insides(a), insides(b)];
  let [enter, leave] = [0, 1];
  for (let side = 0; side < atA.length; side++) {
    if (!Number.isFinite(atA[side] + atB[side]) || (atA[side] < 0 && atB[side] < 0)) return undefined;
    const crossing = atA[side] / (atA[side] - atB[side]);
    if (atA[side] < 0) enter = Math.max(enter, crossing);
    if (atB[side] < 0) leave = Math.min(leave, crossing);
  }
  const onScreen = (share: number): Vec3 => {
    const [x, y, depth, w] = a.map((value, i) => value + share * (b[i] - value));
    return [x / w, y / w, depth / w];
  };
  return enter < leave ? [onScreen(enter), onScreen(leave)] : undefined;
}
