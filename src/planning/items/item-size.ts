import { invertMatrix, transformVector } from '../../core/pose.js';
import { sizeText } from '../../core/size-text.js';
import { add, cross, dot, normalize, perpendicular, pointAt, subtract, type Vec3 } from '../../core/vectors.js';
import { axesOf, frameOf, type Machine } from '../parts/machine.js';
import { mainPartOf, type RigidUnit } from '../parts/units.js';

/** A hexagon is this much narrower across its flats, and still has a diameter. */
const MAX_OVALITY = 0.14;

/** "30 × 10 × 10 mm" along its own axes, the longest first, or "⌀8 × 40 mm". Undefined where its unit is a guess. */
export function sizeOf(machine: Machine, unit: RigidUnit): string | undefined {
  const parts = unit.parts.map((part) => machine.parts[part]);
  if (parts.some(({ part }) => part.sizeIsGuessed)) return undefined;
  const extent = (axis: Vec3): number => {
    let [low, high] = [Infinity, -Infinity];
    for (const { body } of parts) {
      const { points } = body.solid;
      const [local, offset] = [transformVector(invertMatrix(body.matrix), axis), dot(pointAt(body.matrix, 4), axis)];
      for (let i = 0; i < points.length / 3; i++) {
        const height = dot(pointAt(points, i), local) + offset;
        low = Math.min(low, height);
        high = Math.max(high, height);
      }
    }
    return high - low;
  };
  const [{ round }, second] = parts;
  if (round && !second) {
    const across = perpendicular(round.axis.direction);
    const other = cross(round.axis.direction, across);
    const widths = [across, other, normalize(add(across, other)), normalize(subtract(across, other))].map(extent);
    if (widths.every((width) => Math.abs(width - round.diameter) < MAX_OVALITY * round.diameter))
      return `⌀${rounded([round.diameter, round.length])}`;
  }
  const axes = frameOf(axesOf(machine.parts[mainPartOf(machine, unit)]));
  return rounded(axes.map(extent).sort((a, b) => b - a));
}

/** Facets make a 10 mm pin 9.98 mm wide, so all sides are rounded as the longest is. */
function rounded(sides: readonly number[]): string {
  const grain = 10 ** (Math.floor(Math.log10(Math.max(...sides))) - 2);
  return sizeText(
    sides.map((side) => (side > 10 * grain ? Math.round(side / grain) * grain : side)),
    3,
  );
}
