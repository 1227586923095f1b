import type { Color } from '../../core/vectors.js';
import type { Solid } from '../../look/picture.js';
import type { Body } from './body.js';
import type { Sketch } from './drawing.js';
import type { Tone } from './shading.js';
import type { Tracing } from './stencils.js';

const BLACK: Color = [0, 0, 0];
/** As the rasteriser has them. */
const DARKNESS = { hatch: 0.28, cap: 0.5 } as const;
const HIDDEN_EDGE_OPACITY = 0.7;

/** What colours come from. In an animation the bodies are those of the moment, and not those that were traced. */
export interface Palette {
  readonly bodies: ReadonlyMap<string, Body>;
  /** What the faces of a line drawing are filled with. With none, they are left out. */
  readonly paper: Color | undefined;
}

/** Gives a tracing its colours. */
export function paint({ body: traced, stencils }: Tracing, { bodies, paper }: Palette): Sketch {
  const body = bodies.get(traced.key) ?? traced;
  const { solid, view } = body;
  const isLineArt = view.mode === 'hidden-line';
  return {
    origin: [traced.origin[0], traced.origin[1]],
    opacity: Math.min(1, body.opacity),
    faces: stencils.flatMap((stencil) => {
      const color = stencil.role === 'face' && solid && (isLineArt ? paper : colorOf(solid, stencil.tone));
      return color ? { path: stencil.path, color } : [];
    }),
    hatches: stencils.flatMap(({ role, path }) =>
      role === 'hatch' || role === 'cap' ? { path, fill: { color: BLACK, opacity: DARKNESS[role] } } : [],
    ),
    lines: stencils.flatMap((stencil) =>
      'of' in stencil
        ? { path: stencil.path, ...penOf(bodies.get(stencil.of) ?? body, stencil.role === 'hidden') }
        : [],
    ),
  };
}

function colorOf(solid: Solid, { light, gleam, own = solid.color }: Tone): Color {
  return [own[0] * light[0] + gleam, own[1] * light[1] + gleam, own[2] * light[2] + gleam];
}

function penOf({ solid, line, view }: Body, isHidden: boolean): Omit<Sketch['lines'][number], 'path'> {
  if (line) {
    // Its dashes are already cut.
    const { color, width, dash } = line.stroke;
    return { stroke: { color, width, opacity: isHidden ? line.hiddenOpacity : 1 }, squareEnds: dash !== undefined };
  }
  const color = solid?.edgeColor ?? solid?.color ?? BLACK;
  const width = view.pen.edgeWidth * (solid?.edgeWeight ?? 1);
  const stroke = isHidden
    ? { color, width, opacity: HIDDEN_EDGE_OPACITY, dash: view.pen.hiddenDash }
    : { color, width, opacity: 1 };
  return { stroke, squareEnds: isHidden };
}
