import type { Animation, Track } from '../../core/animation.js';
import { type Keys, keyWidth, locate } from '../../core/keys.js';
import type { Mesh } from '../../core/mesh.js';
import type { Part, Shape } from '../../core/model.js';
import { type KeyBudget, keyBudget } from './key-budget.js';
import { type Deviation, linearDeviation, poseDeviation, reduceKeys } from './reduce-keys.js';

interface Range {
  readonly from: number;
  readonly to: number;
}

/** Normals and vertex colours are rounded to this, far below what shading shows, so that they compress. */
const SHADING_STEP = 2 ** -10;
/** The error allowed in a colour, an opacity or the like: under one level of 255. */
const TONE_ERROR = 1e-3;

/**
 * What may leave the building: only what is drawn, from `from` to `to`, with these signals.
 * Hidden parts lose their shapes, and masses, joints and warnings stay behind.
 */
export function shareAnimation(animation: Animation, signals: ReadonlySet<string>, range: Range): Animation {
  const budget = keyBudget(animation);
  const parts = drawnParts(animation);
  const drawn = new Set(parts.flatMap((part) => part.shapes.map((shape) => JSON.stringify([part.id, shape.id]))));
  return {
    ...animation,
    model: { ...animation.model, parts },
    start: Math.max(animation.start, Math.min(range.from, animation.end)),
    end: Math.min(animation.end, Math.max(range.to, animation.start)),
    tracks: animation.tracks
      .filter((track) => track.shape === undefined || drawn.has(JSON.stringify([track.part, track.shape])))
      .map((track) => ({ ...track, keys: compactTrack(track, crop(track.keys, range), budget) })),
    signals: animation.signals.flatMap((signal) =>
      signal.keys && signals.has(signal.name) ? { ...signal, keys: crop(signal.keys, range) } : [],
    ),
    partsList: [],
    warnings: [],
  };
}

function drawnParts({ model, tracks }: Animation): Part[] {
  const switched = new Set(
    tracks.filter((track) => track.channel === 'visible').map((track) => JSON.stringify([track.part, track.shape])),
  );
  const neverShown = (part: Part, shape?: Shape): boolean =>
    Boolean((shape ?? part).hidden) && !switched.has(JSON.stringify([part.id, shape?.id]));
  const meshes = new Map<Mesh, Mesh>();
  const lighten = (shape: Shape): Shape => {
    if (shape.type !== 'mesh') return shape;
    const mesh = meshes.get(shape.mesh) ?? lightMesh(shape.mesh);
    meshes.set(shape.mesh, mesh);
    return { ...shape, mesh };
  };
  const hidden = new Set<string | undefined>();
  return model.parts.map(({ inertia: _inertia, joints: _joints, ...part }) => {
    if (hidden.has(part.parent) || neverShown(part)) hidden.add(part.id);
    const shapes = hidden.has(part.id) ? [] : part.shapes.filter((shape) => !neverShown(part, shape));
    return { ...part, shapes: shapes.map(lighten) };
  });
}

function lightMesh({ cylinders: _cylinders, ...mesh }: Mesh): Mesh {
  const rounded = (values?: Float32Array): Float32Array | undefined =>
    values?.map((value) => roundTo(value, SHADING_STEP));
  return { ...mesh, normals: rounded(mesh.normals), colors: rounded(mesh.colors) };
}

const roundTo = (value: number, step: number): number => Math.round(value / step) * step + 0;

/** Keeps the keys that the range depends on. */
function crop(keys: Keys, { from, to }: Range): Keys {
  const [first, last] = [locate(keys, from).before, locate(keys, to).after];
  if (first === 0 && last === keys.times.length - 1) return keys;
  const width = keyWidth(keys);
  return {
    ...keys,
    times: keys.times.slice(first, last + 1),
    values: keys.values.slice(first * width, (last + 1) * width),
  };
}

function compactTrack({ channel, part }: Track, keys: Keys, budget: KeyBudget): Keys {
  const { perTrack } = budget;
  const reach = budget.reach(part);
  const shrink = (deviation: Deviation, stepOf: (column: number) => number): Keys => {
    const reduced = reduceKeys(keys, deviation);
    // Tracks often share their times, and a reduced one needs its own.
    const best = 2 * reduced.times.length < keys.times.length ? reduced : keys;
    const steps = Array.from({ length: keyWidth(best) }, (_, i) => 2 ** Math.floor(Math.log2(stepOf(i))));
    const values = Float64Array.from(best.values, (value, i) => roundTo(value, steps[i % steps.length]));
    const single = Float32Array.from(values);
    return { ...best, values: single.every((value, i) => Object.is(value, values[i])) ? single : values };
  };
  if (channel === 'pose' || channel === 'worldPose') {
    return shrink(poseDeviation(perTrack, reach), (column) => (column < 3 ? perTrack : perTrack / reach) / 4);
  }
  if (channel === 'points') return shrink(linearDeviation(perTrack), () => 2 * perTrack);
  if (['color', 'opacity', 'highlight', 'specular'].includes(channel)) {
    return shrink(linearDeviation(TONE_ERROR), () => TONE_ERROR);
  }
  return keys;
}
