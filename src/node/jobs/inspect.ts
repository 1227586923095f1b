import { INPUT_OPTIONS, type InputOptions } from '../../core/input-options.js';
import { type OptionTable, parseOptions } from '../../core/options.js';
import { PLAYBACK_OPTIONS, planPlayback } from '../../core/playback.js';
import { findSignals } from '../../core/signals.js';
import { type Inspection, inspectAnimation } from '../../scene/inspect.js';
import { type Listeners, startSession } from '../session.js';
import { finish, type Input, open } from './load.js';

type Settings = InputOptions & { readonly at?: number };
export type InspectOptions = Settings & Listeners;

export const INSPECT_OPTIONS: OptionTable<Settings> = {
  ...INPUT_OPTIONS,
  at: { ...PLAYBACK_OPTIONS.at, help: 'the time to report (default: the end)' },
};

/** Reports an input's tree, poses and signals at one time. It plans nothing unless `motion` asks. */
export async function inspect(
  input: Input,
  { onWarning, onProgress, ...given }: InspectOptions = {},
): Promise<Inspection> {
  const options = parseOptions(INSPECT_OPTIONS, given);
  const session = startSession(options, { onWarning, onProgress });
  const source = await open(input, { ...session, asItIs: true });
  const signals = findSignals(source.animation, options.signal ?? []);
  const animation = await finish(source, signals, session);
  return inspectAnimation({ ...source, animation }, planPlayback(animation, options).stillTime, signals);
}
