import { partInputs } from '../../assembly/cached-assembly.js';
import { inOwnFrame, shapeOf } from '../../assembly/placed-part.js';
import type { Shape } from '../../assembly/shape.js';
import { memoize } from '../../core/memoize.js';
import type { Model, Part } from '../../core/model.js';
import { cacheByMeshes } from '../../geometry/cache-by-meshes.js';
import { makeSolid, type PlacedSolid, placeSolid } from '../../geometry/solid.js';
import { restFrame } from '../../templates/placed-meshes.js';

export interface PartBody {
  readonly part: Part;
  readonly body: PlacedSolid;
  /** Its faces are found on demand, since that takes time on a large mesh. */
  readonly shape: () => Shape | undefined;
}

/** The parts that can be assembled: those with visible triangles, other than scenery. Copies share a solid. */
export const modelBodies = memoize((model: Model): readonly PartBody[] => {
  const solidOf = cacheByMeshes(makeSolid);
  return partInputs(model, restFrame(model)).flatMap(({ meshes }, i) => {
    const own = inOwnFrame(meshes);
    const solid = own && solidOf(own.meshes);
    return solid ? { part: model.parts[i], body: placeSolid(solid, own.matrix), shape: () => shapeOf(own.meshes) } : [];
  });
});
