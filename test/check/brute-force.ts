// A second opinion on two convex solids, from nothing that the check uses: the separating axis theorem at many instants.
import { type Quaternion, Vector3 } from 'three';

export interface Convex {
  points: Vector3[];
  normals: Vector3[];
  edges: Vector3[];
}

export interface Placing {
  position: Vector3;
  rotation: Quaternion;
}

/** A prism along x, centred on its origin, with this outline in y and z. */
export function prism(length: number, outline: [number, number][]): Convex {
  const sides = outline.map(([y, z], i) => {
    const [nextY, nextZ] = outline[(i + 1) % outline.length];
    return new Vector3(0, nextY - y, nextZ - z).normalize();
  });
  const along = new Vector3(1, 0, 0);
  return {
    points: [-length / 2, length / 2].flatMap((x) => outline.map(([y, z]) => new Vector3(x, y, z))),
    normals: [along, ...sides.map((side) => side.clone().cross(along))],
    edges: [along, ...sides],
  };
}

/** The least move that parts them. Where they are apart it is negative, and they are at least that far apart. */
export function penetration(a: Convex, atA: Placing, b: Convex, atB: Placing): number {
  const turned = (vectors: Vector3[], { rotation }: Placing) => vectors.map((v) => v.clone().applyQuaternion(rotation));
  const [pointsA, pointsB] = [
    turned(a.points, atA).map((point) => point.add(atA.position)),
    turned(b.points, atB).map((point) => point.add(atB.position)),
  ];
  const edgesB = turned(b.edges, atB);
  const crossed = turned(a.edges, atA).flatMap((u) => edgesB.map((v) => u.clone().cross(v)));
  let least = Infinity;
  for (const axis of [...turned(a.normals, atA), ...turned(b.normals, atB), ...crossed]) {
    if (axis.lengthSq() < 1e-18) continue;
    axis.normalize();
    const [onA, onB] = [pointsA, pointsB].map((points) => points.map((point) => point.dot(axis)));
    least = Math.min(least, Math.max(...onA) - Math.min(...onB), Math.max(...onB) - Math.min(...onA));
  }
  return least;
}

/** The greatest value from 0 to 1 of a function that changes no faster than `rate`, to within `precision`. */
export function maximum(valueAt: (time: number) => number, rate: number, precision: number): number {
  let best = -Infinity;
  for (let [centres, width] = [[0.5], 1]; centres.length > 0; width /= 2) {
    const values = centres.map(valueAt);
    for (const value of values) best = Math.max(best, value);
    centres = centres
      .filter((_, i) => values[i] + (rate * width) / 2 > best + precision)
      .flatMap((time) => [time - width / 4, time + width / 4]);
  }
  return best;
}
