import { ShapeUtils, Vector2 } from 'three';
import type { Mesh } from '../core/mesh.js';
import {
  add,
  type Color,
  cross,
  distance,
  dot,
  normalize,
  ORIGIN,
  perpendicular,
  subtract,
  type Vec3,
} from '../core/vectors.js';

/** For a face without a colour among faces that have one. */
export const PLAIN_GREY: Color = [0.7, 0.7, 0.7];

/** Collects polygons into a mesh in which no vertex is shared. */
export class PolygonSoup {
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];
  private hasColors = false;

  /** The polygon may be concave, warped, or have repeated corners. */
  add(polygon: readonly Vec3[], color?: Color): void {
    const corners = polygon.filter((corner, i) => distance(corner, polygon[(i + 1) % polygon.length]) > 0);
    if (corners.length < 3) return;
    for (const corner of corners.length === 3 ? [0, 1, 2] : triangulate(corners)) {
      this.positions.push(...corners[corner]);
      this.colors.push(...(color ?? PLAIN_GREY));
    }
    this.hasColors ||= color !== undefined;
  }

  finish(): Mesh {
    return {
      positions: Float32Array.from(this.positions),
      indices: Uint32Array.from({ length: this.positions.length / 3 }, (_, i) => i),
      colors: this.hasColors ? Float32Array.from(this.colors) : undefined,
    };
  }
}

function triangulate(corners: readonly Vec3[]): number[] {
  const offsets = corners.map((corner) => subtract(corner, corners[0]));
  const area = offsets.reduce((sum, offset, i) => add(sum, cross(offset, offsets[(i + 1) % offsets.length])), ORIGIN);
  const across = perpendicular(area);
  const along = cross(normalize(area), across);
  const flat = offsets.map((offset) => new Vector2(dot(offset, across), dot(offset, along)));
  return ShapeUtils.triangulateShape(flat, []).flat();
}
