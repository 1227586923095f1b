// A kind of event as a plugin: animengine render buoyancy.yaml --plugin buoyancy.ts -o float.mp4
import { defineEvent } from 'animengine';

export const buoyancy = defineEvent({
  name: 'buoyancy',
  help: 'Floats a ball on water whose surface is at z = 0.',
  parameters: {
    link: { type: 'link' },
    radius: { type: 'number', unit: 'm', positive: true },
    drag: { type: 'number', unit: 'N.s/m', default: 12 },
  },
  start: ({ link, radius, drag }) => ({
    loads(bodies) {
      const centre = bodies.point(link);
      const depth = Math.min(2 * radius, Math.max(0, radius - centre[2]));
      const volume = Math.PI * depth ** 2 * (radius - depth / 3);
      const sinking = depth > 0 ? -bodies.velocity(link, centre)[2] : 0;
      return [{ link, force: [0, 0, 1000 * 9.81 * volume + drag * sinking] }];
    },
  }),
});
