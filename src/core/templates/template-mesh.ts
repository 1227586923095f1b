import { BoxGeometry } from 'three';
import type { Mesh } from '../mesh.js';
import type { TemplateParameters } from '../model.js';
import type { Vec3 } from '../vectors.js';

const box = new BoxGeometry().translate(0.5, 0, 0);
const BOX: Mesh = {
  positions: Float32Array.from(box.attributes.position.array),
  indices: Uint32Array.from(box.index?.array ?? []),
};

/** A template's triangles, to be multiplied by `scale`. Equal arguments give the same `Mesh` object. */
export function templateMesh(name: string, size: Vec3, _parameters: TemplateParameters): { mesh: Mesh; scale: Vec3 } {
  if (name !== 'box') throw new Error(`unknown template ${name}`);
  return { mesh: BOX, scale: size };
}
