import { makeSection } from '../file/sections/section.js';
import { DYNAMICS } from './schema.js';

export const dynamicsSection = makeSection({
  fields: { dynamics: DYNAMICS.optional().describe('bodies that move by physics, steered by events') },
  async declare(root, scene) {
    const field = root.get('dynamics');
    return field && (await import('./scene-dynamics.js')).declareDynamics(field, scene);
  },
  compile: (_root, _scene, compile) => compile?.(),
});
