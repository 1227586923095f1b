// Writes solids as STEP and as STL, and reads their features back.
import { join } from 'node:path';
import { expect } from 'vitest';
import { oc, type Solid } from '../../scripts/cad/solids.js';
import { stepText } from '../../scripts/cad/write-step.js';
import { DEGREE } from '../../src/core/numbers.js';
import { transformPoint } from '../../src/core/pose.js';
import { pointAt } from '../../src/core/vectors.js';
import { inspect } from '../../src/index.js';
import type { PartFeatures } from '../../src/scene/inspect-features.js';
import { binaryStl, readFiles } from '../formats/models/samples.js';
import { scratchFolder } from '../support/run.js';

/** Turns a solid about a random axis, and shifts it by up to 100 mm. */
export function anywhere(solid: Solid, random: () => number): Solid {
  const triple = (size: number) => [0, 1, 2].map(() => size * (2 * random() - 1)) as [number, number, number];
  const transform = new oc.gp_Trsf();
  transform.SetRotation(new oc.gp_Ax1(new oc.gp_Pnt(0, 0, 0), new oc.gp_Dir(...triple(1))), 6 * random());
  transform.SetTranslationPart(new oc.gp_Vec(...triple(100)));
  return new oc.BRepBuilderAPI_Transform(solid, transform, true, false).Shape();
}

export function mirrored(solid: Solid): Solid {
  const transform = new oc.gp_Trsf();
  transform.SetMirror(new oc.gp_Ax2(new oc.gp_Pnt(0, 0, 0), new oc.gp_Dir(1, 0, 0)));
  return new oc.BRepBuilderAPI_Transform(solid, transform, true, false).Shape();
}

export const stepOf = (solids: Record<string, Solid>) =>
  stepText({
    name: 'All',
    components: Object.entries(solids).map(([name, solid]) => [{ name, solid, color: '#808080' }, [0, 0, 0]]),
  });

/** The triangles of a STEP file alone, in millimetres, with no faces and no surfaces. */
export async function stlOf(step: string) {
  const { solids } = await readFiles({ 'a.step': step });
  return binaryStl(
    solids.flatMap(({ mesh: { positions, indices }, matrix }) =>
      Array.from({ length: indices.length / 3 }, (_, t) =>
        [0, 1, 2].map((k) => transformPoint(matrix, pointAt(positions, indices[3 * t + k])).map((x) => 1000 * x)),
      ),
    ),
  );
}

/** Checks a solid's features from STEP and from a mesh. Lengths are in millimetres, and may differ by `tolerance`. */
export async function expectFeatures(
  solid: Solid,
  expected: Record<string, unknown>,
  tolerance: number,
  read: (part: PartFeatures) => object | undefined = (part) => part,
) {
  const step = stepOf({ Q: solid });
  for (const [name, content] of Object.entries({ 'q.step': step, 'q.stl': await stlOf(step) })) {
    const found = new Map(Object.entries(read((await featuresOf(name, content)).parts[0]) ?? {}));
    for (const [key, value] of Object.entries(expected)) {
      const unit = key === 'helixAngle' ? DEGREE : 0.001;
      if (typeof value !== 'number' || key === 'teeth') expect(found.get(key), `${key} from ${name}`).toBe(value);
      else expect(Math.abs(found.get(key) / unit / value - 1), `${key} from ${name}`).toBeLessThan(tolerance);
    }
  }
}

/** Each part's designation, by its name. */
export async function designationsOf(solids: Record<string, Solid>) {
  const { parts } = await featuresOf('a.step', stepOf(solids));
  return Object.fromEntries(parts.map(({ name, designation }) => [name, designation]));
}

export async function featuresOf(name: string, content: string | Uint8Array) {
  const path = join(scratchFolder({ [name]: content }), name);
  const found = await inspect(path, { features: true, cache: false, ...(name.endsWith('.stl') && { unit: 'mm' }) });
  return { ...found, parts: found.parts.filter(({ item }) => item !== undefined) };
}
