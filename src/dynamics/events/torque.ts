import { FRAME, LINK, makeEvent } from './event.js';

export const torque = makeEvent({
  name: 'torque',
  help: 'Twists a link against its parent, which takes the reaction, or against the world if it has none.',
  parameters: { link: LINK, torque: { type: 'varying vector', unit: 'N.m', help: 'its size and axis' }, frame: FRAME },
  reports: ['torque'],
  start: ({ link, torque: torqueAt, frame }) => ({
    loads(bodies, time) {
      const parent = bodies.parent(link);
      const twist = frame === 'link' ? bodies.vector(link, torqueAt(time)) : torqueAt(time);
      return [{ link, torque: twist, against: parent === undefined ? undefined : { link: parent } }];
    },
  }),
});
