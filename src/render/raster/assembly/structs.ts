// What the TypeScript side writes into memory. Fields lie in this order, with no gaps.
//
// A point on the screen is (x, y, depth, 1 / w): pixels from the top left, with depth growing toward the eye.
// All four are linear across a triangle, in perspective too. A box is (left, top, right, bottom).

/** A piece of a mesh, written by pack-mesh.ts, which also gives the layout of its body. */
@unmanaged
export class Cluster {
  centre: v128;
  halfSize: v128;
  /** The middle direction of its planes, and the sine of the widest angle from it; above 1 if that is no help. */
  cone: v128;
  /** From the start of the mesh. */
  body: u32;
  planeGroups: u32;
  points: u32;
  triangles: u32;
  edges: u32;
  twoSided: u32;
  hasColors: u32;
  /** How many sides bound it, if it is a flat; else 0. */
  outline: u32;
}

/** How lines are drawn. Written by pens.ts. */
@unmanaged
export class Pen {
  /** RGB bytes. */
  inkColor: u32;
  /** From the middle of the line to where its cover falls to nothing, in pixels. */
  reach: f32;
  /** From 0 to 255, where the line is seen and where it is hidden. */
  seenAlpha: f32;
  hiddenAlpha: f32;
  /** Of the hidden stretches, in pixels. */
  dashLength: f32;
  dashPeriod: f32;
  /** How far behind a surface a line may lie and still be seen. For a solid, also how near faces count as one. */
  slack: f32;
  /** An EDGES_ constant. */
  edgeRule: u32;
}

export const EDGES_NONE: u32 = 0;
export const EDGES_SEEN: u32 = 1;
export const EDGES_ALL: u32 = 2;
export const EDGES_OUTLINE: u32 = 3;

export const FILLED: u32 = 1;
export const LIT: u32 = 2;
export const VERTEX_COLORS: u32 = 4;
export const SECTIONED: u32 = 8;
export const CAPPED: u32 = 16;

/** Written by solids.ts. */
@unmanaged
export class Solid extends Pen {
  mesh: usize;
  clusters: u32;
  placements: usize;
  placementCount: u32;
  /** Room for a `Survey` for each cluster; 0 where there are several placements. */
  surveys: usize;
  flags: u32;
  /** A HATCH_ constant. */
  hatch: u32;
  /** Of two solids with coincident faces, the one with the higher rank shows. Only the bits above FACE_BITS are set. */
  rank: i32;
  /** As in `PackedMesh`. */
  flats: u32;
  spares: u32;
  padding: u64;
  /** What a step along each axis of the mesh adds to (x w, y w, depth w, w). */
  alongX: v128;
  alongY: v128;
  alongZ: v128;
  /** The rows of the matrix that takes normals to the world. */
  normalX: v128;
  normalY: v128;
  normalZ: v128;
  /** From 0 to 255. */
  color: v128;
  /** Times a point of the mesh, plus `hatchOffset`, gives that point in hatch spacings. */
  hatchScale: f32;
  specular: f32;
  opacity: f32;
  capHatchScale: f32;
  hatchOffset: v128;
  capColor: v128;
  /** Half the size of the mesh's box, whose centre is its origin. */
  halfSize: v128;
  /** Two directions in the mesh that lie in the section plane. */
  capU: v128;
  capV: v128;
  /** Round all placements; `measureSolid` fills these in. */
  box: v128;
  nearest: f32;
  farthest: f32;
}

/** Where something lies on the screen. */
@unmanaged
export class Extent {
  box: v128;
  nearest: f32;
  farthest: f32;
  padding: u64;
}

/** What shows of a cluster. It is worked out when a tile first needs it, and until then the extent is a loose one. */
@unmanaged
export class Survey extends Extent {
  /** A bit for each triangle to fill, and for each that faces the eye. */
  seen: u32;
  fronts: u32;
  isDone: u32;
  /** Whether the section plane or the near plane may pass through it. */
  isCut: u32;
  /** A bit for each of 256 edges, set for those to ink. */
  firstEdges: v128;
  lastEdges: v128;
}

/** One copy of a solid. */
@unmanaged
export class Placement {
  /** (x w, y w, depth w, w) of the mesh's origin. */
  origin: v128;
  /** The eye as a homogeneous point in the mesh. */
  eye: v128;
  /** A plane in the mesh; what lies on its positive side is cut away. */
  section: v128;
  /** An `Extent`. */
  box: v128;
  nearest: f32;
  farthest: f32;
  padding: u64;
}

/** Written by views.ts. A `Light` follows it for each light. */
@unmanaged
export class View {
  perspective: u32;
  lights: u32;
  /** Depths as the first light sees them; 0 for no shadows. */
  shadowMap: usize;
  shadowMapSize: u32;
  ambient: v128;
  /** Columns of the matrix from (x, y, depth, 1) to a homogeneous point of the shadow map. */
  toLightX: v128;
  toLightY: v128;
  toLightZ: v128;
  toLightW: v128;
  /** The ground's depth is this dotted with (x, y, 1); the last lane is how dark a shadow on it is. */
  ground: v128;
}

@unmanaged
export class Light {
  direction: v128;
  color: v128;
  /** Halfway between the light and the eye. */
  halfway: v128;
}

/** A line on the screen. */
@unmanaged
export class Segment {
  from: v128;
  to: v128;
  pen: Pen;
  /** Where the dashes of hidden edges start, so that they travel with their solid. */
  dashX: f32;
  dashY: f32;
  padding: u32;
}

/** A triangle that has won a pixel. Each value is linear: at the anchor pixel, and per pixel in x and in y. */
@unmanaged
export class Face {
  /** The anchor's column and row. */
  anchorX: f32;
  anchorY: f32;
  solid: Solid;
  /**
   * A HATCH_ constant, plus SHADOWED; if it is 0, the face ends before `extra`. Or, if negative, the RGBA of all its
   * pixels, and the face ends before `color`.
   */
  finish: i32;
  depth: f32;
  depthX: f32;
  depthY: f32;
  /** How far the true surface may fall away from this plane within a pixel. */
  sag: f32;
  /** (red, green, blue, 255) / w */
  color: v128;
  colorX: v128;
  colorY: v128;
  /** (hatch u, hatch v, the first light's share of the colour, its cosine) / w */
  extra: v128;
  extraX: v128;
  extraY: v128;
}

export const HATCH_DIAGONAL: u32 = 1;
export const HATCH_CROSS: u32 = 2;
export const HATCH_LINES: u32 = 3;
export const HATCH_DOTS: u32 = 4;
export const HATCH_SECTION: u32 = 5;
export const HATCH_MASK: u32 = 7;
export const SHADOWED: u32 = 8;
