type State = readonly number[];
export type Rates = (time: number, state: State) => State;

/** An explicit Runge–Kutta method, as its Butcher tableau. */
export interface Integrator {
  readonly order: number;
  /** For each stage, the weights of the stages before it. They add up to its place in the step. */
  readonly stages: readonly State[];
  readonly weights: State;
  /** The weights less those of an embedded method of lower order. */
  readonly errorWeights?: State;
}

const DORMAND_PRINCE = [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84];

export const INTEGRATORS = {
  adaptive: {
    order: 5,
    stages: [
      [],
      [1 / 5],
      [3 / 40, 9 / 40],
      [44 / 45, -56 / 15, 32 / 9],
      [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729],
      [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656],
      DORMAND_PRINCE,
    ],
    weights: DORMAND_PRINCE,
    errorWeights: [71 / 57600, 0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40],
  },
  rk4: { order: 4, stages: [[], [1 / 2], [0, 1 / 2], [0, 0, 1]], weights: [1 / 6, 1 / 3, 1 / 3, 1 / 6] },
  'modified-euler': { order: 2, stages: [[], [1]], weights: [1 / 2, 1 / 2] },
  euler: { order: 1, stages: [[]], weights: [1] },
} as const satisfies Record<string, Integrator>;

/** One step, with an estimate of each state's error where the method has one. */
export function takeStep(
  { stages, weights, errorWeights = [] }: Integrator,
  rates: Rates,
  time: number,
  state: State,
  step: number,
): { state: State; error: State } {
  const slopes: State[] = [];
  const change = (shares: State, i: number): number =>
    step * shares.reduce((sum, share, stage) => sum + share * slopes[stage][i], 0);
  const advanced = (shares: State): State => state.map((one, i) => one + change(shares, i));
  for (const shares of stages) {
    slopes.push(rates(time + step * shares.reduce((sum, share) => sum + share, 0), advanced(shares)));
  }
  return { state: advanced(weights), error: state.map((_, i) => change(errorWeights, i)) };
}
