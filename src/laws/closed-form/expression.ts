import { makeLaw } from '../law.js';
import { boundsOf } from '../value.js';

export const expression = makeLaw({
  name: 'expression',
  help: "Follows an expression between a start and an end. In it, `time` is still the scene's.",
  parameters: { value: { type: 'expression' } },
  create: ({ value }, { start }) => ({
    at: (time) => value.at(start + time),
    bounds: (from, to) => boundsOf(value, start + from, start + to),
    breaks: (until) => value.breaks(start + until).map((time) => time - start),
  }),
});
