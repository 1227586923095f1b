/** Sides in metres as "30 × 10 × 10 mm", or in metres for something large. */
export function sizeText(sides: readonly number[], digits = 4): string {
  const [factor, unit] = Math.max(...sides) < 2 ? [1000, 'mm'] : [1, 'm'];
  return `${sides.map((side) => Number((side * factor).toPrecision(digits))).join(' × ')} ${unit}`;
}
