import { IDENTITY_MATRIX } from '../../core/pose.js';
import { add, normalize, ORIGIN } from '../../core/vectors.js';
import type { Lens, Lighting } from '../../look/picture.js';
import type { Address, Engine } from './engine.js';
import type { Shadows } from './shadows.js';

const [VIEW_BYTES, LIGHT_BYTES] = [112, 48];

export const NO_LIGHTING: Lighting = { ambient: 1, lights: [], up: [0, 0, 1] };

/** Writes a `View` of assembly/structs.ts, which the caller must release. */
export function storeView(engine: Engine, lens: Lens, { ambient, lights }: Lighting, shadows?: Shadows): Address {
  const address = engine.allocate(VIEW_BYTES + lights.length * LIGHT_BYTES);
  const writer = engine.writerAt(address);
  writer
    .word(Number(lens.distance < Infinity))
    .word(lights.length)
    .word(shadows?.map ?? 0)
    .word(shadows?.size ?? 0);
  writer.lanes(ambient, ambient, ambient, 1);
  for (const value of shadows?.toLight ?? IDENTITY_MATRIX) writer.float(value);
  writer.vector(shadows?.ground ?? ORIGIN);
  for (const { direction, color } of lights)
    writer
      .vector(direction)
      .vector(color)
      .vector(normalize(add(direction, lens.back)));
  return address;
}
