import { BoxGeometry, ExtrudeGeometry, Shape, TorusGeometry, Vector2 } from 'three';
import { IDENTITY_POSE } from '../../src/core/pose.js';

export function modelOf(name, geometry) {
  const positions = Float32Array.from(geometry.attributes.position.array);
  const indices = Uint32Array.from(geometry.index?.array ?? Array(positions.length / 3).keys());
  const shapes = [{ id: 'body', type: 'mesh', mesh: { positions, indices } }];
  return { name, up: 'y', parts: [{ id: name, name, pose: IDENTITY_POSE, shapes }] };
}

const slab = (outline, depth) =>
  new ExtrudeGeometry(new Shape(outline.map(([x, y]) => new Vector2(x, y))), { depth, bevelEnabled: false });
const arch = Array.from({ length: 13 }, (_, i) => [
  -0.9 * Math.cos((i * Math.PI) / 12),
  0.65 * Math.sin((i * Math.PI) / 12),
]);

/** The kinds of object that the reassembly paper tries. It fails on the last two, which stand on edge. */
export const OBJECTS = {
  box: modelOf('box', new BoxGeometry(1, 0.8, 1.2)),
  bridge: modelOf('bridge', slab([[-1.3, 0], ...arch, [1.3, 0], [1.3, 1], [-1.3, 1]], 0.6)),
  torus: modelOf('torus', new TorusGeometry(0.6, 0.22, 20, 40)),
  'flat concave': modelOf(
    'flat concave',
    slab(
      [
        [0, 0],
        [1.4, 0],
        [1.4, 0.4],
        [0.4, 0.4],
        [0.4, 1.1],
        [1.4, 1.1],
        [1.4, 1.5],
        [0, 1.5],
      ],
      0.16,
    ),
  ),
};
