import { z } from 'zod';
import type { Color, Vec3 } from '../../../core/vectors.js';
import { constantValue } from '../../../laws/value.js';
import { changingColor, changingDirection, changingScalar } from '../schema/values.js';
import { DIRECTION } from '../values/words.js';
import { makeSection } from './section.js';

const LIGHT = z
  .strictObject({
    direction: changingDirection('toward the light'),
    color: changingColor('by default white').optional(),
    intensity: changingScalar('', 'by default 1').optional(),
  })
  .meta({ id: 'light' });

export const lightsSection = makeSection({
  fields: {
    lights: z.array(LIGHT).optional().describe('parallel lights, in place of the one that follows the camera'),
  },
  compile(root, scene) {
    const { values } = scene;
    for (const light of root.get('lights')?.items() ?? []) {
      const [colorField, intensityField] = [light.get('color'), light.get('intensity')];
      const direction = values.changing(light.at('direction'), DIRECTION);
      if (direction.isConstant) values.direction(light.at('direction'));
      const color = colorField ? values.changingColor(colorField) : constantValue([1, 1, 1]);
      const intensity = values.changing(intensityField ?? light.with(1), { width: 1, unit: '', min: 0, rest: [1] });
      scene.afterwards(() => {
        scene.lights.push({
          direction: scene.animated<Vec3>(direction, light),
          color: scene.animated<Color>(color, light),
          intensity: scene.animated<number>(intensity, light),
        });
      });
    }
  },
});
