import type { Built } from './build-engine.js';
import type { Engine } from './engine.js';

/** MuJoCo's numbers for the kinds of constraint rows. Joint friction lies between equalities and limits. */
const [EQUALITY, FIRST_LIMIT, FIRST_CONTACT, ROUGH_CONTACT] = [0, 3, 5, 7];
const SLOWEST_SLIDE = 1e-3;
/** An impulse is solved for as a force that lasts this many seconds: too few for joint friction to act. */
const INSTANT = 1e-6;
const SLIDING_ROUNDS = 20;

/** Whether a contact or a joint limit is being hit faster than `gentle`. */
export function hasImpact({ data }: Engine, gentle: number): boolean {
  if (data.ncon === 0 && data.nl === 0) return false;
  const { efc_type: types, efc_id: ids, efc_vel: speeds } = data;
  for (let row = 0; row < types.length; row++) if (speeds[row] < -gentle && isOneSided(types, ids, row)) return true;
  return false;
}

/** A limit, or the first of a contact's rows, which is its normal. */
function isOneSided(types: Int32Array, ids: Int32Array, row: number): boolean {
  return (
    types[row] >= FIRST_LIMIT &&
    !(types[row] === types[row - 1] && types[row] >= FIRST_CONTACT && ids[row] === ids[row - 1])
  );
}

/**
 * Changes `velocity` by the impulses of an impact. MuJoCo has no restitution, but its solver finds them
 * all at once, through joints and loops and with friction, if each row is asked for its change of speed.
 */
export function bounce({ engine, contactSurfaces }: Built, gentle: number, velocity: Float64Array): void {
  const surfaces = contactSurfaces();
  const [types, ids] = [Int32Array.from(engine.data.efc_type), Int32Array.from(engine.data.efc_id)];
  const before = Float64Array.from(engine.data.efc_vel);
  const normals = [...types.keys()].filter((row) => types[row] >= FIRST_CONTACT && isOneSided(types, ids, row));
  const wanted = before.map((speed, row) => (types[row] < FIRST_LIMIT ? 0 : -speed));
  for (const row of normals) if (before[row] < -gentle) wanted[row] *= 1 + (surfaces[ids[row]]?.elasticity ?? 0);

  // The solver lifts a sliding contact by its friction times its sliding speed. Ask for that much less, until it settles.
  const rough = normals.filter((row) => ids[row + 1] === ids[row] && types[row + 1] === types[row]);
  const asked = wanted.slice();
  let change = solveImpulse(engine, asked);
  for (let round = 0; round < SLIDING_ROUNDS && rough.length > 0; round++) {
    const after = rowSpeeds(engine, change).map((speed, row) => speed + before[row]);
    let shift = 0;
    for (const row of rough) {
      const next = wanted[row] - (surfaces[ids[row]]?.friction ?? 0) * Math.hypot(after[row + 1], after[row + 2]);
      shift = Math.max(shift, Math.abs(next - asked[row]));
      asked[row] = next;
    }
    if (shift < gentle / 10) break;
    change = solveImpulse(engine, asked);
  }
  for (let i = 0; i < velocity.length; i++) velocity[i] += change[i];
}

/** The solver would make a sliding body hop, as it lifts each contact by its friction times its sliding. This asks for that much less. */
export function keepSlidersDown({ engine: { data }, contactSurfaces }: Built): void {
  if (data.ncon === 0) return;
  const [types, ids, speeds]: [Int32Array, Int32Array, Float64Array] = [data.efc_type, data.efc_id, data.efc_vel];
  const sliding: number[] = [];
  for (let row = 0; row < types.length; row += types[row] === ROUGH_CONTACT ? 3 : 1) {
    if (types[row] === ROUGH_CONTACT && Math.abs(speeds[row + 1]) + Math.abs(speeds[row + 2]) > SLOWEST_SLIDE)
      sliding.push(row, ids[row]);
  }
  if (sliding.length === 0) return;
  const surfaces = contactSurfaces();
  const wanted: Float64Array = data.efc_aref;
  for (let i = 0; i < sliding.length; i += 2) {
    const row = sliding[i];
    wanted[row] -= (surfaces[sliding[i + 1]]?.friction ?? 0) * Math.hypot(wanted[row + 1], wanted[row + 2]);
  }
}

/** Changes `velocity` by the least that gives the equality rows these speeds. */
export function satisfyEqualities(engine: Engine, speeds: Float64Array, velocity: Float64Array): void {
  const types = Int32Array.from(engine.data.efc_type);
  const wanted = Float64Array.from(engine.data.efc_vel).map((speed, row) =>
    types[row] === EQUALITY ? speeds[row] - speed : 0,
  );
  for (const [i, change] of solveImpulse(engine, wanted).entries()) velocity[i] += change;
}

/** The change of velocity that changes each row's speed as asked. */
function solveImpulse(engine: Engine, changes: Float64Array): Float64Array {
  const { qacc_smooth, qfrc_smooth, qacc_warmstart } = engine.arrays;
  for (const array of [qacc_smooth, qfrc_smooth, qacc_warmstart]) array.fill(0);
  engine.data.efc_aref.set(changes.map((change) => change / INSTANT));
  engine.mujoco.mj_fwdConstraint(engine.model, engine.data);
  return engine.arrays.qacc.map((acceleration) => acceleration * INSTANT);
}

function rowSpeeds({ mujoco, model, data }: Engine, velocity: Float64Array): Float64Array {
  const buffer = new mujoco.DoubleBuffer(data.nefc);
  try {
    mujoco.mj_mulJacVec(model, data, buffer, [...velocity]);
    return Float64Array.from(buffer.GetView());
  } finally {
    buffer.delete();
  }
}
