import { placeMesh } from '../core/placed-meshes.js';
import type { Frame } from '../core/sample.js';
import { mix } from './color.js';
import type { Paint } from './paint.js';
import type { Solid } from './picture.js';
import type { Theme } from './theme.js';

export function solidsOf(frame: Frame, paints: readonly Paint[], source: boolean, theme: Theme): Solid[] {
  return frame.parts.flatMap((state, i) =>
    state.shapes.flatMap((shape) => {
      const placed = shape.visible && !shape.points && placeMesh(shape);
      if (!placed) return [];
      const color = state.color ?? (source ? shape.color : undefined) ?? paints[i].color;
      return {
        ...placed,
        part: state.part.id,
        key: `${state.part.id}/${shape.shape.id}`,
        color,
        vertexColors: source && !state.color && placed.mesh.colors !== undefined,
        opacity: shape.opacity,
        specular: shape.specular,
        edgeColor: mix(color, theme.edge, 0.75),
        edgeWeight: 1 + state.highlight,
        hiddenEdges: state.part.hiddenEdges ?? false,
      };
    }),
  );
}
