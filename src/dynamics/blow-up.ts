import { InputError, type Problem } from '../core/errors.js';
import { roughly } from '../core/numbers.js';
import type { Engine } from './solver/engine.js';

/** In m/s or rad/s: beyond any mechanism, yet far from overflow. */
const RUNAWAY_SPEED = 1e6;

/** Stops a simulation whose speeds have run away, naming the fastest body. */
export function checkSpeeds(engine: Engine, speeds: Float64Array, time: number, problem: () => Problem): void {
  let sum = 0;
  for (let i = 0; i < speeds.length; i++) sum += Math.abs(speeds[i]);
  if (sum < RUNAWAY_SPEED) return;
  const sizes = speeds.map((speed) => (Number.isNaN(speed) ? Infinity : Math.abs(speed)));
  const worst = sizes.indexOf(sizes.reduce((a, b) => Math.max(a, b)));
  const body = engine.bodyNames[engine.model.dof_bodyid[worst]];
  throw new InputError(`the simulation blew up at ${roughly(time, 6)} s, at "${body}"`, problem());
}
