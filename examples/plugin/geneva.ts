// A plugin with a law and a template: animengine render geneva.yaml --plugin geneva.ts -o geneva.mp4
import { defineLaw, defineTemplate } from 'animengine';

const slots = { type: 'integer', min: 3, max: 12, default: 4 } as const;

export const genevaMotion = defineLaw({
  name: 'geneva',
  help: 'The angle of a Geneva wheel, whose crank turns steadily and starts in the middle of a slot.',
  parameters: { slots, rate: { type: 'number', unit: 'rad/s' } },
  at(time, { slots, rate }) {
    const half = Math.PI / slots;
    const turns = Math.round((rate * time) / (2 * Math.PI));
    const crank = rate * time - 2 * Math.PI * turns;
    const isEngaged = Math.abs(crank) < Math.PI / 2 - half;
    const swing = Math.atan2(Math.sin(half) * Math.sin(crank), 1 - Math.sin(half) * Math.cos(crank));
    return -2 * half * turns - (isEngaged ? swing : Math.sign(crank) * half);
  },
});

export const genevaWheel = defineTemplate({
  name: 'geneva-wheel',
  parameters: { slots, distance: { type: 'number', unit: 'm' }, pin: { type: 'number', unit: 'm' } },
  build({ slots, distance, pin }, { extrude }) {
    const half = Math.PI / slots;
    const [rim, root] = [distance * Math.cos(half), distance * (1 - Math.sin(half)) - pin / 2];
    const slot = [
      [rim, -1.2 * pin],
      [rim, -pin / 2],
      [root, -pin / 2],
      [root, pin / 2],
      [rim, pin / 2],
      [rim, 1.2 * pin],
    ];
    const turned = (angle: number) =>
      slot.map(([y, z]) => [y * Math.cos(angle) - z * Math.sin(angle), y * Math.sin(angle) + z * Math.cos(angle)]);
    return extrude(Array.from({ length: slots }, (_, i) => turned(2 * half * i)).flat(), pin);
  },
});
