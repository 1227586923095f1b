import { roughly } from './numbers.js';
/** A length in metres as people say it, to three digits: "0.25 mm", "1.2 m". */
export function formatLength(metres: number): string {
  const [factor, unit] = metres >= 1 ? [1, 'm'] : metres >= 1e-5 ? [1e3, 'mm'] : [1e6, 'µm'];
  return `${roughly(metres * factor)} ${unit}`;
}
