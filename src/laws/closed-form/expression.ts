import { makeLaw } from '../law.js';

export const expression = makeLaw({
  name: 'expression',
  help: "Follows an expression between a start and an end. In it, `time` is still the scene's.",
  parameters: { value: { type: 'expression' } },
  create: ({ value }, { start }) => ({
    at: (time) => value.at(start + time),
    breaks: (until) => value.breaks(start + until).map((time) => time - start),
  }),
});
