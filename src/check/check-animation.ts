import type { Animation } from '../core/animation.js';
import { corners, overlaps } from '../core/bounds.js';
import { listNames } from '../core/names.js';
import { transformPoint } from '../core/pose.js';
import type { Context } from '../core/source.js';
import { distance, type Mat4 } from '../core/vectors.js';
import { type Body, findBodies } from './bodies.js';
import { type Clash, findClashes, mergeClashes } from './check-pair.js';
import { relativeMatrix } from './course.js';
import type { CheckReport, Collision } from './report.js';
import { measureRest, type RestOverlap } from './rest-overlap.js';
import { closeRuns, makeTimeline, type Timeline } from './timeline.js';

export type Findings = Omit<CheckReport, 'warnings'>;

interface PairFindings {
  readonly parts: readonly [string, string];
  readonly clashes: Clash[];
  restDepth: number;
}

/** Finds the parts that run into each other at any time, and those that overlap at rest. */
export function checkAnimation(animation: Animation, { host, warn }: Pick<Context, 'host' | 'warn'>): Findings {
  const bodies = findBodies(animation);
  const timelines = bodies.map((body) => makeTimeline(body, animation.start, animation.end));
  warnOfLimits(animation, bodies, warn);

  const found = new Map<string, PairFindings>();
  const candidates = candidatePairs(bodies, timelines);
  for (const [done, [i, j]] of candidates.entries()) {
    host.progress('Checking', done / candidates.length);
    const runs = closeRuns(timelines[i], timelines[j]);
    if (runs.length === 0) continue;
    const pair = [bodies[i], bodies[j]] as const;
    const tolerance = pair[0].form.tolerance + pair[1].form.tolerance;
    const rest = restOverlapOf(pair, animation, tolerance);
    const isStill = pair.every((body) => body.tracks.length === 0);
    const parts = [pair[0].part.id, pair[1].part.id] as const;
    const findings = found.get(JSON.stringify(parts)) ?? { parts, clashes: [], restDepth: 0 };
    found.set(JSON.stringify(parts), findings);
    if (rest && rest.depth > tolerance) findings.restDepth = Math.max(findings.restDepth, rest.depth);
    if (!isStill)
      for (const clash of findClashes({ bodies: pair, tolerance, rest }, runs)) findings.clashes.push(clash);
  }

  const all = [...found.values()]
    .flatMap(({ parts, clashes, restDepth }) => mergeClashes(clashes).map((clash) => ({ parts, ...clash, restDepth })))
    .sort((a, b) => a.start - b.start);
  const flexible = withDescendants(animation, animation.flexible);
  const bends = ({ parts }: Collision): boolean => parts.some((id) => flexible.has(id));
  const collisions = all.filter((collision) => !bends(collision));
  return {
    ok: collisions.length === 0,
    parts: new Set(bodies.filter((_, i) => timelines[i].spans.length > 0).map((body) => body.part)).size,
    collisions,
    flexible: all.filter(bends),
    restOverlaps: [...found.values()]
      .filter(({ restDepth }) => restDepth > 0)
      .map(({ parts, restDepth }) => ({ parts, depth: restDepth }))
      .sort((a, b) => b.depth - a.depth),
  };
}

/** The pairs of bodies of different parts whose whole journeys overlap, each in the model's order. */
function candidatePairs(bodies: readonly Body[], timelines: readonly Timeline[]): [number, number][] {
  const boxes = timelines.map(({ bounds }) => bounds);
  const byLeft = [...bodies.keys()]
    .filter((i) => timelines[i].spans.length > 0)
    .sort((i, j) => boxes[i].min[0] - boxes[j].min[0]);
  const pairs: [number, number][] = [];
  for (const [place, i] of byLeft.entries()) {
    for (let next = place + 1; next < byLeft.length && boxes[byLeft[next]].min[0] <= boxes[i].max[0]; next++) {
      const j = byLeft[next];
      if (bodies[i].part !== bodies[j].part && overlaps(boxes[i], boxes[j])) pairs.push(i < j ? [i, j] : [j, i]);
    }
  }
  return pairs;
}

/** A presentation that ends on the model is at rest there. Anything else is at rest where it starts. */
function restOverlapOf(pair: readonly [Body, Body], animation: Animation, tolerance: number): RestOverlap | undefined {
  const [first, last] = [animation.start, animation.end].map((time) => {
    const [a, b] = pair.map((body) => body.stateAt(time));
    return a.visible && b.visible ? relativeMatrix(a.matrix, b.matrix) : undefined;
  });
  const modelled = relativeMatrix(pair[0].modelMatrix, pair[1].modelMatrix);
  const isModelled = (matrix: Mat4): boolean =>
    corners(pair[0].form.bounds).every(
      (at) => distance(transformPoint(matrix, at), transformPoint(modelled, at)) <= tolerance,
    );
  const endsAssembled = animation.steps.length > 0 || (!animation.timeIsReal && last && isModelled(last));
  const matrix = endsAssembled ? modelled : first;
  if (!matrix) return undefined;
  const rest = measureRest(
    [pair[0].form, pair[1].form],
    matrix,
    pair.map((body) => !body.deforms),
  );
  // A joint may swing one link's end through its neighbour's, so only the depth is held against them.
  const isJoined = pair[1].part.parent === pair[0].part.id && pair[1].part.joints?.length;
  return isJoined ? { ...rest, intruder: undefined } : rest;
}

function withDescendants({ model }: Animation, ids: readonly string[]): Set<string | undefined> {
  const found = new Set<string | undefined>(ids);
  for (const part of model.parts) if (found.has(part.parent)) found.add(part.id);
  return found;
}

function warnOfLimits({ model }: Animation, bodies: readonly Body[], warn: Context['warn']): void {
  const loose = model.parts.filter(
    (part) => !part.backdrop && part.shapes.some((shape) => shape.type === 'polyline' || shape.type === 'swarm'),
  );
  if (loose.length > 0) warn(`Hoses, lines and particles are not checked: ${listNames(loose.map(({ id }) => id))}.`);
  const deforming = [...new Set(bodies.filter((body) => body.deforms).map((body) => body.part.id))];
  if (deforming.length > 1) warn(`These change size, and are not checked against each other: ${listNames(deforming)}.`);
}
