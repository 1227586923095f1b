import { memoize } from '../../core/memoize.js';
import type { Vec3 } from '../../core/vectors.js';
import type { Solid } from '../solid.js';
import type { Projection } from './projection.js';

/** A search for the triangles of a mover that pass over those of an obstacle, as it travels along w. */
export interface PairSearch {
  readonly mover: Projection<Solid>;
  readonly obstacle: Projection<Solid>;
  /** Added to the mover's u, v and w. */
  readonly shift: Vec3;
  /** 1 pairs the mover's leading faces with the faces that they would strike; -1 its trailing faces with far sides. */
  readonly side: 1 | -1;
  /** Triangles may be this far behind. */
  readonly slack: number;
  /** Triangles that are farther ahead than this are skipped. `visit` may lower it; below zero the search ends. */
  range: number;
  /** Is given the shared polygon as u, v pairs, and a w of each triangle. */
  visit(polygon: readonly number[], moverW: number, obstacleW: number): void;
}

/** A triangle is seen edge on, and skipped, if its projection is narrower than this fraction of the tolerance. */
const EDGE_ON_WIDTH = 0.02;
/** A small triangle is kept even so, if its projection is wider than this fraction of its length along w. */
const EDGE_ON_SLOPE = 0.01;
/** Below this width for its length along w, rounding spoils a triangle's height. */
const MIN_SLOPE = 1e-7;
const [FORWARD, BACKWARD] = [1, 2];

/**
 * Visits every such pair whose projections overlap, so thin parts and crossing edges are never stepped over.
 * Gives the work that it took.
 */
export function searchFacingPairs(search: PairSearch): number {
  const { mover, obstacle, slack } = search;
  const [du, dv, dw] = search.shift;
  const [treeA, treeB] = [mover.source, obstacle.source];
  const [boxesA, boxesB] = [mover.boxes, obstacle.boxes];
  const [facingA, facingB] = [facingOf(mover), facingOf(obstacle)];
  const [wantA, wantB] = search.side > 0 ? [FORWARD, BACKWARD] : [BACKWARD, FORWARD];
  const [first, second] = [new Float64Array(9), new Float64Array(9)];

  let work = 0;

  function visitLeaves(a: number, b: number): void {
    for (let i = treeA.start[a]; i < treeA.end[a]; i++) {
      if (!(facingA.triangles[i] & wantA)) continue;
      loadTriangle(first, mover, i, du, dv, dw);
      for (let j = treeB.start[b]; j < treeB.end[b] && search.range >= 0; j++) {
        if (!(facingB.triangles[j] & wantB)) continue;
        work++;
        loadTriangle(second, obstacle, j, 0, 0, 0);
        if (highest(second, 2) < lowest(first, 2) - slack || lowest(second, 2) - highest(first, 2) > search.range)
          continue;
        if (lowest(first, 0) > highest(second, 0) || lowest(second, 0) > highest(first, 0)) continue;
        if (lowest(first, 1) > highest(second, 1) || lowest(second, 1) > highest(first, 1)) continue;
        const polygon = Math.abs(area(first)) < Math.abs(area(second)) ? clip(first, second) : clip(second, first);
        if (isWithinReach(polygon, first, second, search)) search.visit(polygon, lowest(first, 2), highest(second, 2));
      }
    }
  }

  const stack = [0, 0];
  for (let top = 2; top > 0 && search.range >= 0; ) {
    work++;
    const b = stack[--top];
    const a = stack[--top];
    if (!(facingA.nodes[a] & wantA && facingB.nodes[b] & wantB)) continue;
    const i = 6 * a;
    const j = 6 * b;
    if (boxesA[i] + du > boxesB[j + 3] || boxesA[i + 3] + du < boxesB[j]) continue;
    if (boxesA[i + 1] + dv > boxesB[j + 4] || boxesA[i + 4] + dv < boxesB[j + 1]) continue;
    if (boxesB[j + 5] < boxesA[i + 2] + dw - slack || boxesB[j + 2] - boxesA[i + 5] - dw > search.range) continue;
    const isLeafA = treeA.second[a] === 0;
    const isLeafB = treeB.second[b] === 0;
    if (isLeafA && isLeafB) visitLeaves(a, b);
    else {
      const splitsA = isLeafB || (!isLeafA && width(boxesA, i) > width(boxesB, j));
      stack[top++] = splitsA ? a + 1 : a;
      stack[top++] = splitsA ? b : b + 1;
      stack[top++] = splitsA ? treeA.second[a] : a;
      stack[top++] = splitsA ? b : treeB.second[b];
    }
  }
  return work;
}

/** A long, slanted triangle spans much of w, so the two are compared where they pass over each other. */
function isWithinReach(
  polygon: readonly number[],
  mover: Float64Array,
  obstacle: Float64Array,
  { slack, range }: PairSearch,
): boolean {
  let isBehind = true;
  let isBeyond = true;
  for (let i = 0; i < polygon.length; i += 2) {
    // The gap is NaN for a triangle that is seen edge on, and the pair is then kept.
    const gap = heightAt(obstacle, polygon[i], polygon[i + 1]) - heightAt(mover, polygon[i], polygon[i + 1]);
    isBehind &&= gap < -slack;
    isBeyond &&= gap > range;
  }
  return !isBehind && !isBeyond;
}

/** The w of a triangle's plane at u and v. */
function heightAt(t: Float64Array, u: number, v: number): number {
  const whole = area(t);
  if (Math.abs(whole) <= MIN_SLOPE * extent(t, 2) * (extent(t, 0) + extent(t, 1))) return NaN;
  const second = (u - t[0]) * (t[7] - t[1]) - (v - t[1]) * (t[6] - t[0]);
  const third = (t[3] - t[0]) * (v - t[1]) - (t[4] - t[1]) * (u - t[0]);
  return t[2] + (second * (t[5] - t[2]) + third * (t[8] - t[2])) / whole;
}

const facingOf = memoize((projection: Projection<Solid>): { triangles: Uint8Array; nodes: Uint8Array } => {
  const { indices, second, start, end, closed, tolerance } = projection.source;
  const triangles = new Uint8Array(indices.length / 3).fill(FORWARD | BACKWARD);
  const corners = new Float64Array(9);
  for (let i = 0; closed && i < triangles.length; i++) {
    loadTriangle(corners, projection, i, 0, 0, 0);
    const signed = area(corners);
    const across = Math.abs(signed) / Math.max(extent(corners, 0), extent(corners, 1));
    const isSeen = across > Math.min(EDGE_ON_WIDTH * tolerance, EDGE_ON_SLOPE * extent(corners, 2));
    triangles[i] = isSeen ? (signed > 0 ? FORWARD : BACKWARD) : 0;
  }
  const nodes = new Uint8Array(second.length);
  for (let node = nodes.length - 1; node >= 0; node--) {
    if (second[node] !== 0) nodes[node] = nodes[node + 1] | nodes[second[node]];
    else for (let i = start[node]; i < end[node]; i++) nodes[node] |= triangles[i];
  }
  return { triangles, nodes };
});

function loadTriangle(
  into: Float64Array,
  projection: Projection,
  triangle: number,
  du: number,
  dv: number,
  dw: number,
): void {
  for (let k = 0; k < 3; k++) {
    const at = 3 * projection.source.indices[3 * triangle + k];
    into[3 * k] = projection.points[at] + du;
    into[3 * k + 1] = projection.points[at + 1] + dv;
    into[3 * k + 2] = projection.points[at + 2] + dw;
  }
}

const width = (boxes: Float64Array, at: number): number => boxes[at + 3] - boxes[at] + boxes[at + 4] - boxes[at + 1];
const lowest = (t: Float64Array, k: number): number => Math.min(t[k], t[3 + k], t[6 + k]);
const highest = (t: Float64Array, k: number): number => Math.max(t[k], t[3 + k], t[6 + k]);
const extent = (t: Float64Array, k: number): number => highest(t, k) - lowest(t, k);
/** Twice the signed area of the projection. */
const area = (t: Float64Array): number => (t[3] - t[0]) * (t[7] - t[1]) - (t[4] - t[1]) * (t[6] - t[0]);

/** The projection of `subject` within that of `window`, by Sutherland and Hodgman's method. */
function clip(subject: Float64Array, window: Float64Array): number[] {
  const sign = Math.sign(area(window));
  if (sign === 0) return [];
  let polygon = [subject[0], subject[1], subject[3], subject[4], subject[6], subject[7]];
  for (let k = 0; k < 9 && polygon.length > 0; k += 3) {
    const normalU = sign * (window[k + 1] - window[(k + 4) % 9]);
    const normalV = sign * (window[(k + 3) % 9] - window[k]);
    const kept: number[] = [];
    let lastU = polygon[polygon.length - 2];
    let lastV = polygon[polygon.length - 1];
    let lastSide = normalU * (lastU - window[k]) + normalV * (lastV - window[k + 1]);
    for (let i = 0; i < polygon.length; i += 2) {
      const u = polygon[i];
      const v = polygon[i + 1];
      const side = normalU * (u - window[k]) + normalV * (v - window[k + 1]);
      if (side > 0 !== lastSide > 0) {
        const share = lastSide / (lastSide - side);
        kept.push(lastU + share * (u - lastU), lastV + share * (v - lastV));
      }
      if (side > 0) kept.push(u, v);
      lastU = u;
      lastV = v;
      lastSide = side;
    }
    polygon = kept;
  }
  return polygon;
}
