import { makeLaw } from '../law.js';
import { runOnClock, TICK_RATE } from './clock.js';
import { EQUATIONS, Equations } from './equations.js';

export const recurrence = makeLaw({
  name: 'recurrence',
  help: 'States that a block of formulas renews at each tick of a fixed clock.',
  parameters: {
    initial: EQUATIONS.initial,
    next: { type: 'named', of: { type: 'formula' }, help: "each state's next value, from the present ones" },
    define: EQUATIONS.define,
    value: EQUATIONS.value,
    rate: TICK_RATE,
    smooth: { type: 'switch', default: false, help: 'move evenly between ticks, in place of jumping' },
  },
  create({ next, rate, smooth, ...given }, setting) {
    const equations = new Equations(given, setting.start);
    const renew = equations.perState(next, (current) => current);
    return equations.present(
      runOnClock(
        {
          rate,
          smooth,
          init: () => equations.initial,
          step: (state, time) => renew(time, state),
          read: (state) => state,
        },
        setting,
      ),
    );
  },
});
