/**
 * The squared distance from a point to the triangle whose nine coordinates start at `at`.
 * This is the innermost loop of the check, so it takes bare numbers and allocates nothing.
 */
export function squaredDistance(corners: Float64Array, at: number, x: number, y: number, z: number): number {
  const ux = corners[at + 3] - corners[at];
  const uy = corners[at + 4] - corners[at + 1];
  const uz = corners[at + 5] - corners[at + 2];
  const vx = corners[at + 6] - corners[at];
  const vy = corners[at + 7] - corners[at + 1];
  const vz = corners[at + 8] - corners[at + 2];
  const px = x - corners[at];
  const py = y - corners[at + 1];
  const pz = z - corners[at + 2];
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const whole = nx * nx + ny * ny + nz * nz;
  const alongU = nx * (py * vz - pz * vy) + ny * (pz * vx - px * vz) + nz * (px * vy - py * vx);
  const alongV = nx * (uy * pz - uz * py) + ny * (uz * px - ux * pz) + nz * (ux * py - uy * px);
  if (alongU >= 0 && alongV >= 0 && alongU + alongV < whole) return (px * nx + py * ny + pz * nz) ** 2 / whole;

  let least = Infinity;
  if (alongV <= 0) least = toSegment(px, py, pz, ux, uy, uz);
  if (alongU <= 0) least = Math.min(least, toSegment(px, py, pz, vx, vy, vz));
  if (alongU + alongV < whole) return least;
  return Math.min(least, toSegment(px - ux, py - uy, pz - uz, vx - ux, vy - uy, vz - uz));
}

/** The segment runs from the origin to `d`. */
function toSegment(x: number, y: number, z: number, dx: number, dy: number, dz: number): number {
  const along = x * dx + y * dy + z * dz;
  const share = along <= 0 ? 0 : Math.min(1, along / (dx * dx + dy * dy + dz * dz));
  return (x - share * dx) ** 2 + (y - share * dy) ** 2 + (z - share * dz) ** 2;
}

/** How many times `d` the triangle lies from a point along that direction. Infinity where the ray misses it. */
export function rayDistance(
  corners: Float64Array,
  at: number,
  x: number,
  y: number,
  z: number,
  d: Float64Array,
): number {
  const ux = corners[at + 3] - corners[at];
  const uy = corners[at + 4] - corners[at + 1];
  const uz = corners[at + 5] - corners[at + 2];
  const vx = corners[at + 6] - corners[at];
  const vy = corners[at + 7] - corners[at + 1];
  const vz = corners[at + 8] - corners[at + 2];
  const px = x - corners[at];
  const py = y - corners[at + 1];
  const pz = z - corners[at + 2];
  const hx = d[1] * vz - d[2] * vy;
  const hy = d[2] * vx - d[0] * vz;
  const hz = d[0] * vy - d[1] * vx;
  const volume = ux * hx + uy * hy + uz * hz;
  const alongU = (px * hx + py * hy + pz * hz) / volume;
  if (!(alongU >= 0 && alongU <= 1)) return Infinity;
  const qx = py * uz - pz * uy;
  const qy = pz * ux - px * uz;
  const qz = px * uy - py * ux;
  const alongV = (d[0] * qx + d[1] * qy + d[2] * qz) / volume;
  const along = (vx * qx + vy * qy + vz * qz) / volume;
  return alongV >= 0 && alongU + alongV <= 1 && along > 0 ? along : Infinity;
}
