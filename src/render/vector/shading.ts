import { transformPoint } from '../../core/pose.js';
import {
  add,
  type Color,
  cross,
  dot,
  normalize,
  ORIGIN,
  pointAt,
  scale,
  subtract,
  type Vec3,
} from '../../core/vectors.js';
import { surfaceOf } from '../../geometry/edges.js';
import type { Solid, View } from '../../look/picture.js';
import { axesOf, toPicture } from './body.js';
import type { Facet } from './occluders.js';
import { area, type Field, fieldThrough, forEachBand, type Polygon } from './polygon.js';
import { CAP, projectionOf } from './projection.js';
import type { Piece } from './sight.js';

/** How a region is lit. Its colour is the solid's, or its own, times `light`, plus `gleam`. */
export interface Tone {
  readonly light: Color;
  readonly gleam: number;
  readonly own?: Color;
}

/** Smooth shading is cut into bands this far apart in brightness. */
const [LIGHT_STEP, GLEAM_STEP] = [0.04, 0.06];
const COLOR_STEPS = 32;
/** A highlight's brightness at a specular value of 1, and its sharpness, as the rasteriser has them. */
const [GLEAM, GLEAM_POWER] = [110 / 255, 32];

/** Sorts the pieces of a solid by tone, cutting them along the contours of its shading. */
export function sortByTone(solid: Solid, view: View, pieces: readonly Piece[]): { tone: Tone; polygons: Polygon[] }[] {
  const regions = new Map<string, { tone: Tone; polygons: Polygon[] }>();
  let [shaded, shading]: [Facet?, Shading?] = [];
  for (const { facet, polygon } of pieces) {
    if (facet !== shaded || !shading) [shaded, shading] = [facet, shadingOf(solid, view, facet)];
    const { light, gleam, hue, own } = shading;
    const look = `${hue} ${own}`;
    forEachBand(polygon, light, (lit, lightBand) =>
      forEachBand(lit, gleam, (band, gleamBand) => {
        const key = `${lightBand} ${gleamBand} ${look}`;
        if (regions.get(key)?.polygons.push(band)) return;
        regions.set(key, {
          tone: { light: scale(hue, lightBand * LIGHT_STEP), gleam: gleamBand * GLEAM_STEP, own },
          polygons: [band],
        });
      }),
    );
  }
  return [...regions].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, region]) => region);
}

interface Shading {
  /** These count bands. */
  readonly light: Field;
  readonly gleam: Field;
  /** The light's colour, at a mean of 1. */
  readonly hue: Color;
  readonly own: Color | undefined;
}

/** The face of a section shows the plain colour, which sets it off from the part's own faces. */
const UNLIT: Shading = { light: [0, 0, 1 / LIGHT_STEP + 0.5], gleam: [0, 0, 0], hue: [1, 1, 1], own: undefined };

/** The corners of the surface's triangle that a facet comes from, as they lie in the picture. */
export function sourceCorners(solid: Solid, view: View, source: number): { own: Vec3[]; polygon: Polygon } {
  const { points, triangles } = surfaceOf(solid.mesh);
  const own = [0, 1, 2].map((corner) => pointAt(points, triangles[3 * source + corner]));
  return { own, polygon: own.flatMap((point) => toPicture(view, transformPoint(solid.matrix, point)).slice(0, 2)) };
}

function shadingOf(solid: Solid, view: View, facet: Facet): Shading {
  const source = projectionOf(facet.body).sources[facet.index];
  if (source === CAP) return UNLIT;
  const { polygon } = sourceCorners(solid, view, source);
  const normals = normalsOf(solid, source, polygon);
  const { ambient, lights } = view.lighting;
  const colors = normals.map((normal) =>
    lights.reduce(
      (sum: Color, { direction, color }) => add(sum, scale(color, Math.max(0, dot(normal, direction)))),
      [ambient, ambient, ambient],
    ),
  );
  const halfway = normalize(add(lights[0]?.direction ?? ORIGIN, view.lens.back));
  const gleams = normals.map((normal) => GLEAM * solid.specular * Math.max(0, dot(normal, halfway)) ** GLEAM_POWER);
  const bands = (values: readonly number[], step: number): Field => {
    const [a, b, c] = values.map((value) => value / step + 0.5);
    const isFlat =
      (Math.floor(a) === Math.floor(b) && Math.floor(b) === Math.floor(c)) || !(Math.abs(area(polygon)) > 1e-4);
    return isFlat ? [0, 0, a] : fieldThrough(polygon, a, b, c);
  };
  const total = colors.reduce(add);
  return {
    light: bands(colors.map(meanOf), LIGHT_STEP),
    gleam: bands(gleams, GLEAM_STEP),
    hue: stepped(scale(total, 1 / (meanOf(total) || 1))),
    own: solid.vertexColors ? vertexColor(solid, source) : undefined,
  };
}

const meanOf = ([red, green, blue]: Color): number => (red + green + blue) / 3;

function stepped([red, green, blue]: Color): Color {
  const step = (value: number): number => Math.round(value * COLOR_STEPS) / COLOR_STEPS;
  return [step(red), step(green), step(blue)];
}

/** In the world, on the side that is seen. */
function normalsOf({ mesh, matrix }: Solid, source: number, polygon: Polygon): Vec3[] {
  const [x, y, z] = axesOf(matrix);
  const side = area(polygon) < 0 ? 1 : -1;
  return [0, 1, 2].map((corner) => {
    const [a, b, c] = scale(pointAt(surfaceOf(mesh).cornerNormals, 3 * source + corner), side);
    return normalize(subtract(add(scale(cross(y, z), a), scale(cross(x, y), c)), scale(cross(x, z), b)));
  });
}

function vertexColor({ mesh }: Solid, source: number): Color {
  const corners = [0, 1, 2].map((corner) => pointAt(mesh.colors ?? [], surfaceOf(mesh).vertices[3 * source + corner]));
  return stepped(scale(corners.reduce(add), 1 / 3));
}
