import type { Picture, View } from '../../look/picture.js';
import { type Body, bodiesOf, boxOfView, isOpaque } from './body.js';
import type { Drawing, Group } from './drawing.js';
import { paint } from './painting.js';
import { projectionOf } from './projection.js';
import { type Sight, see } from './sight.js';
import { traceBody, traceInOrder } from './stencils.js';

/**
 * Turns a picture into flat paths, with hidden surfaces and lines removed geometrically.
 *
 * ```ts
 * const drawing = drawPicture(pictureAt(film, 0));
 * ```
 */
export function drawPicture({ width, height, background, views, overlay }: Picture): Drawing {
  return { width, height, background, groups: views.flatMap(drawView), overlay };
}

function drawView(view: View): Group[] {
  const bodies = bodiesOf(view);
  const sights = see(bodies, boxOfView(view));
  const parts = partsInOrder(bodies, sights);
  const palette = { bodies: new Map(bodies.map((body) => [body.key, body])), paper: undefined };
  const tracings = new Map(
    traceInOrder(parts.flat(), sights, view.mode !== 'hidden-line').map((one) => [one.body, one]),
  );
  const groupOf = (members: readonly Body[], hiddenOnly: boolean): Group => ({
    part: members[0].solid?.part,
    sketches: members
      .flatMap((body) =>
        hiddenOnly ? traceBody(body, [], [], sights.get(body)?.hiddenEdges) : (tracings.get(body) ?? []),
      )
      .map((tracing) => paint(tracing, palette))
      .filter(({ faces, hatches, lines }) => faces.length + hatches.length + lines.length > 0),
  });
  // Hidden edges lie over other parts, so they come last, in groups of their own.
  const groups = [
    ...parts.map((members) => groupOf(members, false)),
    ...parts.map((members) => groupOf(members, true)),
  ];
  return groups.filter(({ sketches }) => sketches.length > 0);
}

/** The bodies of each part: opaque parts, then translucent ones, each from back to front, and then the lines. */
function partsInOrder(bodies: readonly Body[], sights: ReadonlyMap<Body, Sight>): Body[][] {
  const parts = new Map<string, Body[]>();
  for (const body of inPaintingOrder(bodies.filter((one) => sights.has(one)))) {
    const key = body.solid ? `${isOpaque(body) || body.opacity} ${body.solid.part}` : '';
    if (!parts.get(key)?.push(body)) parts.set(key, [body]);
  }
  return [...parts.values()];
}

export function inPaintingOrder(bodies: readonly Body[]): Body[] {
  const stratum = (body: Body): number => (body.line ? 2 : isOpaque(body) ? 0 : 1);
  const depths = new Map(bodies.map((body) => [body, body.line ? 0 : middleDepth(body)]));
  return bodies.toSorted((a, b) => stratum(a) - stratum(b) || (depths.get(a) ?? 0) - (depths.get(b) ?? 0));
}

function middleDepth(body: Body): number {
  const { triangles } = projectionOf(body);
  let [low, high] = [Infinity, -Infinity];
  for (let at = 2; at < triangles.length; at += 3)
    [low, high] = [Math.min(low, triangles[at]), Math.max(high, triangles[at])];
  return (low + high) / 2 || 0;
}
