import { InputError } from '../../core/errors.js';

export const noSignals = (file: string): InputError =>
  new InputError('this input has no signals to write', {
    file,
    advice: 'Simulation results, scenes and robots have signals. For a parts list, use "animengine manual".',
  });
