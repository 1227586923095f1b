import type { Hatch } from '../../core/model.js';
import {
  add,
  type Color,
  cross,
  dot,
  length,
  normalize,
  ORIGIN,
  perpendicular,
  pointAt,
  scale,
  subtract,
  type Vec3,
} from '../../core/vectors.js';
import type { DrawMode, Pen, Solid } from '../../look/picture.js';
import type { Box } from './boxes.js';
import type { Address, Engine, Writer } from './engine.js';
import { dotEach, type MeshFrame, meshFrame } from './mesh-frame.js';
import type { MeshStore, StoredMesh } from './mesh-store.js';
import { EdgeRule, type Ink, reachOf, writePen } from './pens.js';
import { NEAR, type Projection } from './projection.js';

/** What the solids of one view have in common. */
export interface Stage {
  readonly engine: Engine;
  readonly meshes: MeshStore;
  readonly projection: Projection;
  readonly mode: DrawMode;
  readonly pen: Pen;
  /** What hidden-line mode fills with. */
  readonly paper: Color;
}

/** A solid in the engine's memory, ready to be drawn in any tile. */
export interface StagedSolid {
  readonly address: Address;
  readonly mesh: StoredMesh;
  readonly box: Box;
  /** Larger for a nearer solid. */
  readonly depth: number;
  readonly isOpaque: boolean;
  /** Of its lines. */
  readonly reach: number;
}

interface Placed {
  readonly mesh: StoredMesh;
  readonly frame: MeshFrame;
  readonly origins: readonly Vec3[];
}

// The sizes and constants of assembly/structs.ts.
const [SOLID_BYTES, PLACEMENT_BYTES, EXTENT_BYTES, SURVEY_BYTES] = [320, 80, 32, 80];
const Flag = { filled: 1, lit: 2, vertexColors: 4, sectioned: 8, capped: 16 } as const;
const HATCHES: Readonly<Record<Hatch, number>> = { diagonal: 1, cross: 2, lines: 3, dots: 4 };

/** Faces nearer to each other than this many pixels count as coincident. */
const COINCIDENT = 0.03;
/** A few steps of a float32, as a share of the numbers that a depth is worked out from. */
const DEPTH_ROUNDING = 4e-7;
/** In edge widths. */
const CAP_HATCH_SPACING = 9;
const HIDDEN_EDGE_OPACITY = 0.7;
/** Where lines cross, the more opaque wins, and that should be the mark drawn over a solid rather than its edge. */
const EDGE_OPACITY = 254 / 255;
/** The outline that smooths a solid without edges has about the brightness of the faces beside it. */
const RIM_BRIGHTNESS = 0.75;

/** Undefined if there is nothing to draw. A tight box costs a pass over the mesh, and changes no pixel. */
export function stageSolid(solid: Solid, stage: Stage, isTight = false): StagedSolid | undefined {
  if (!(solid.opacity > 0)) return undefined;
  const { engine, projection } = stage;
  const placed = placeMesh(solid, stage);
  if (!placed) return undefined;
  const { mesh, frame, origins } = placed;
  if (origins.length === 0) return undefined;
  const surveysAt = SOLID_BYTES + origins.length * PLACEMENT_BYTES;
  const address = engine.allocate(surveysAt + (origins.length === 1 ? mesh.clusters * SURVEY_BYTES : 0));
  const ink = inkOf(solid, stage);
  const pixels = frame.size * projection.lens.pixelsPerMetre;
  const offCentre = length(subtract(origins[0], projection.lens.target)) * projection.lens.pixelsPerMetre;

  const writer = engine.writerAt(address);
  writePen(writer, ink, COINCIDENT + DEPTH_ROUNDING * (offCentre + pixels) + mesh.rounding * pixels);
  writer
    .word(mesh.address)
    .word(mesh.clusters)
    .word(address + SOLID_BYTES)
    .word(origins.length);
  writer.word(origins.length === 1 ? address + surveysAt : 0).word(flagsOf(solid, mesh, stage.mode));
  writer.word(solid.hatch && stage.mode !== 'hidden-line' ? HATCHES[solid.hatch.pattern] : 0).word(rankOf(solid.key));
  writer.word(mesh.flats).word(mesh.spares).skip(8);
  for (const axis of frame.axes) writer.vector(projection.vector(axis));
  const [x, y, z] = frame.duals;
  for (let row = 0; row < 3; row++) writer.lanes(x[row] * frame.size, y[row] * frame.size, z[row] * frame.size, 0);
  writeSurface(writer, solid, stage, mesh, frame);
  for (const origin of origins) writePlacement(writer, solid, projection, frame, origin);

  const at = engine.calls.measureSolid(address) >>> 2;
  const { floats } = engine;
  const depth = floats[at + 4] + floats[at + 5];
  if (isTight) engine.calls.tightenSolid(address);
  const box = { left: floats[at], top: floats[at + 1], right: floats[at + 2], bottom: floats[at + 3] };
  mesh.users++;
  return {
    address,
    mesh,
    box,
    depth,
    isOpaque: solid.opacity >= 1,
    reach: reachOf(ink.width),
  };
}

export function releaseSolid(engine: Engine, { address, mesh }: StagedSolid): void {
  engine.calls.release(address);
  mesh.users--;
}

/** Six bits that stay with a solid from frame to frame, at the top of a word. */
const rankOf = (key: string): number => hashOf(key) << 26;

function hashOf(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (31 * hash + text.charCodeAt(i)) | 0;
  return hash;
}

function originsOf(origin: Vec3, copies: Float32Array): Vec3[] {
  const origins = Array.from({ length: copies.length / 3 }, (_, i) => add(origin, pointAt(copies, i)));
  return origins.filter((point) => Number.isFinite(length(point)));
}

/** The solid's mesh at the detail that its nearest copy needs, and where its copies lie. */
function placeMesh(solid: Solid, { meshes, projection }: Stage): Placed | undefined {
  const place = (mesh: StoredMesh): Placed | undefined => {
    const frame = meshFrame(solid.matrix, mesh.centre, mesh.radius);
    return frame && { mesh, frame, origins: solid.copies ? originsOf(frame.origin, solid.copies) : [frame.origin] };
  };
  const whole = place(meshes.whole(solid.mesh));
  if (!whole) return undefined;
  const { target, back, distance, pixelsPerMetre } = projection.lens;
  const nearest = whole.origins.reduce(
    (most, origin) => Math.max(most, dot(subtract(origin, target), back)),
    -Infinity,
  );
  const shrink = Math.max(NEAR, 1 - (nearest + whole.frame.size) / distance);
  const mesh = meshes.seenAt(solid.mesh, (whole.frame.size * pixelsPerMetre) / shrink);
  return mesh === whole.mesh ? whole : place(mesh);
}

function flagsOf(solid: Solid, mesh: StoredMesh, mode: DrawMode): number {
  const section = solid.section ? Flag.sectioned | (mesh.enclosesSpace ? Flag.capped : 0) : 0;
  if (mode === 'wireframe') return section;
  if (mode === 'hidden-line') return section | Flag.filled;
  return section | Flag.filled | Flag.lit | (solid.vertexColors ? Flag.vertexColors : 0);
}

function inkOf(solid: Solid, { mode, pen }: Stage): Ink {
  const isLineDrawing = mode === 'wireframe' || mode === 'hidden-line';
  const color = solid.edgeColor ?? (isLineDrawing ? solid.color : undefined);
  if (!color) {
    const rule = solid.vertexColors ? EdgeRule.none : EdgeRule.outline;
    return { color: scale(solid.color, RIM_BRIGHTNESS), width: 1, opacity: EDGE_OPACITY, hiddenOpacity: 0, rule };
  }
  return {
    color,
    width: pen.edgeWidth * solid.edgeWeight,
    opacity: EDGE_OPACITY,
    hiddenOpacity: solid.hiddenEdges ? HIDDEN_EDGE_OPACITY : 0,
    hiddenDash: pen.hiddenDash,
    rule: solid.hiddenEdges || mode === 'wireframe' ? EdgeRule.all : EdgeRule.seen,
  };
}

/** Writes the solid's fields from `color` on. */
function writeSurface(writer: Writer, solid: Solid, stage: Stage, mesh: StoredMesh, frame: MeshFrame): void {
  const color = scale(stage.mode === 'hidden-line' ? stage.paper : solid.color, 255);
  const perSpacing = solid.hatch ? 1 / solid.hatch.spacing : 0;
  const capSpacings = (frame.size * stage.projection.lens.pixelsPerMetre) / (CAP_HATCH_SPACING * stage.pen.edgeWidth);
  writer.vector(color, 255).lanes(mesh.radius * perSpacing, solid.specular, solid.opacity, capSpacings);
  const [x, y, z] = scale(mesh.centre, perSpacing);
  writer
    .lanes(x % 1, y % 1, z % 1, 0)
    .vector(color, 255)
    .vector(mesh.halfSize);
  const [u, v] = solid.section ? capAxes(solid.part, normalize(solid.section.normal)) : [ORIGIN, ORIGIN];
  writer.vector(dotEach(frame.duals, scale(u, frame.size))).vector(dotEach(frame.duals, scale(v, frame.size)));
  writer.skip(EXTENT_BYTES);
}

/** About half of the parts have their caps hatched the other way, as on a drawing. */
function capAxes(part: string, normal: Vec3): [Vec3, Vec3] {
  const u = perpendicular(normal);
  return [u, hashOf(part) & 1 ? cross(u, normal) : cross(normal, u)];
}

function writePlacement(
  writer: Writer,
  { section }: Solid,
  projection: Projection,
  frame: MeshFrame,
  origin: Vec3,
): void {
  const { target, back, distance } = projection.lens;
  writer.vector(projection.point(origin));
  const eye = dotEach(frame.duals, add(back, scale(subtract(target, origin), 1 / distance)));
  const perSize = 1 / Math.hypot(length(eye), 1 / distance);
  writer.vector(scale(eye, perSize), perSize / distance);
  if (section) {
    const normal = dotEach(frame.axes, section.normal);
    // A face that lies in the plane itself is cut away, whatever rounding says, and the cap takes its place.
    const height = dot(section.normal, subtract(origin, section.point)) / length(normal) + 10 * DEPTH_ROUNDING;
    writer.vector(normalize(normal), height);
  } else {
    writer.vector(ORIGIN, -1);
  }
  writer.skip(EXTENT_BYTES);
}
