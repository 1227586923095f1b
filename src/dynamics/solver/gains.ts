/** How a constraint answers an error: as a critically damped spring of this frequency, and how little it yields. */
export interface Gains {
  /** In rad/s. */
  readonly frequency: number;
  /** From 0 to 1: the share of the wanted acceleration that it enforces against the link's own inertia. */
  readonly impedance: number;
}

/**
 * `rigid` closes loops. A `driven` joint is told its acceleration, so stiff gains would only add noise to its torque.
 * A `firm` hold may be asked for a place out of reach, where a rigid one would pull hard enough to blow up. A `soft` one yields visibly, like a hand.
 */
export type Firmness = 'rigid' | 'driven' | 'firm' | 'soft';

export function gainsFor(firmness: Firmness, step: number): Gains {
  if (firmness === 'rigid') return { frequency: 0.5 / step, impedance: 0.9999 };
  if (firmness === 'driven') return { frequency: 0.05 / step, impedance: 0.9999 };
  if (firmness === 'firm') return { frequency: 0.07 / step, impedance: 0.99 };
  return { frequency: Math.min(20, 0.07 / step), impedance: 0.95 };
}

/** MuJoCo's `solref` and `solimp`. It divides stiffness and damping by the impedance, which is undone here. */
export function solverAttributes(
  { frequency, impedance }: Gains,
  dampingRatio = 1,
): { solref: number[]; solimp: number[] } {
  return {
    solref: [-(frequency ** 2) * impedance, -2 * dampingRatio * frequency * impedance],
    solimp: [impedance, impedance, 0.001],
  };
}
