import type { Cylinder } from '../../core/mesh.js';
import { IDENTITY_MATRIX, transformPoint, transformVector } from '../../core/pose.js';
import { dot, normalize, ORIGIN, pointAt, scale, subtract, type Vec3 } from '../../core/vectors.js';
import {
  type Geom_CylindricalSurface,
  type Occt,
  type Poly_Triangulation,
  type TopoDS_Face,
  type TopoDS_Shape,
  take,
  takeMatrix,
  takeVector,
} from './occt.js';
import { explore, makeCompound, sizeOf } from './topology.js';

/** The chord error asked for, as a share of the size: about half a pixel when the thing fills a 1080p picture. */
const FINE_ERROR = 6e-4;
/** Balls and fillets cost triangles by the square, so on small bodies they may err by this share of the body. */
const COARSE_ERROR = 4e-3;
/** The fewest sides of a cylinder, however small, and of any other round face. */
const CYLINDER_SIDES = 32;
const OTHER_SIDES = 24;
/** Keeps rounding from adding one more side to some circles and not to others. */
const ANGLE_SLACK = 1.002;

/** One face's triangles, in the frame of its body. */
export interface FaceMesh {
  readonly points: number[];
  readonly normals: number[];
  readonly indices: number[];
  readonly chordError: number;
  readonly cylinder?: Cylinder;
}

/** Stores triangles on each face of the body. */
export function tessellate(oc: Occt, body: TopoDS_Shape, modelSize: number): void {
  const size = sizeOf(oc, body);
  if (size === 0) return;
  const mesh = (shape: TopoDS_Shape, error: number, sides: number): void =>
    new oc.BRepMesh_IncrementalMesh_2(shape, error, false, (ANGLE_SLACK * 4 * Math.PI) / sides, false).delete();
  const cylinders = makeCompound(oc, (add) =>
    explore(oc, body, oc.TopAbs_ShapeEnum.TopAbs_FACE, (face) => {
      if (take(oc.TopoDS.Face_1(face), (typed) => cylinderOf(oc, typed, ORIGIN))) add(face);
    }),
  );
  // The second pass keeps what the first has made, and fits the other faces to its edges.
  take(cylinders, () => mesh(cylinders, FINE_ERROR * size, CYLINDER_SIDES));
  mesh(body, Math.min(COARSE_ERROR * size, FINE_ERROR * Math.max(size, modelSize)), OTHER_SIDES);
}

/** Undefined where the face could not be meshed. */
export function faceMesh(oc: Occt, face: TopoDS_Face): FaceMesh | undefined {
  const location = new oc.TopLoc_Location_1();
  return take(oc.BRep_Tool.Triangulation(face, location, 0 as never), (handle) => {
    const matrix = takeMatrix(location) ?? IDENTITY_MATRIX;
    if (handle.IsNull()) return undefined;
    oc.StdPrs_ToolTriangulatedShape.ComputeNormals_1(face, handle);
    const triangulation = handle.get();
    const isReversed = face.Orientation_1() === oc.TopAbs_Orientation.TopAbs_REVERSED;
    const points: number[] = [];
    const normals: number[] = [];
    for (let node = 1, count = triangulation.NbNodes(); node <= count; node++) {
      points.push(...transformPoint(matrix, takeVector(triangulation.Node(node))));
      const normal = normalize(transformVector(matrix, takeVector(triangulation.Normal_1(node))));
      normals.push(...scale(normal, isReversed ? -1 : 1));
    }
    const indices = indicesOf(triangulation, isReversed);
    // Each figure errs on the high side: ours where a normal is singular, OpenCascade's where parameters run unevenly.
    const chordError = Math.min(largestSag(points, normals, indices), triangulation.Deflection_1());
    return { points, normals, indices, chordError, cylinder: cylinderOf(oc, face, pointAt(points, 0)) };
  });
}

function indicesOf(triangulation: Poly_Triangulation, isReversed: boolean): number[] {
  const corners = isReversed ? [1, 3, 2] : [1, 2, 3];
  const indices: number[] = [];
  for (let i = 1, count = triangulation.NbTriangles(); i <= count; i++) {
    const triangle = triangulation.Triangle(i);
    for (const corner of corners) indices.push(triangle.Value(corner) - 1);
    triangle.delete();
  }
  return indices;
}

/** An arc rises above its chord by an eighth of the chord times the change of normal along it. */
function largestSag(points: number[], normals: number[], indices: number[]): number {
  let largest = 0;
  for (let i = 0; i < indices.length; i++) {
    const [from, to] = [indices[i], indices[i % 3 === 2 ? i - 2 : i + 1]];
    const change = (values: number[]): Vec3 => subtract(pointAt(values, to), pointAt(values, from));
    largest = Math.max(largest, Math.abs(dot(change(points), change(normals))) / 8);
  }
  return largest;
}

/** Its `point` is the one on the axis that is level with `near`, since a surface's own origin may be anywhere. */
function cylinderOf(oc: Occt, face: TopoDS_Face, near: Vec3): Cylinder | undefined {
  return take(oc.BRep_Tool.Surface_2(face), (handle) => {
    const surface = handle.IsNull() ? undefined : handle.get();
    if (!(surface instanceof oc.Geom_CylindricalSurface)) return undefined;
    return take((surface as Geom_CylindricalSurface).Cylinder(), (cylinder) => {
      const axis = take(cylinder.Axis(), (line) => takeVector(line.Direction()));
      const origin = takeVector(cylinder.Location());
      return {
        point: subtract(origin, scale(axis, dot(subtract(origin, near), axis))),
        axis,
        radius: cylinder.Radius(),
      };
    });
  });
}
