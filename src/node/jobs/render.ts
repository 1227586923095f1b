import { InputError } from '../../core/errors.js';
import { INPUT_OPTIONS, type InputOptions } from '../../core/input-options.js';
import { type OptionTable, parseOptions } from '../../core/options.js';
import { PLAYBACK_OPTIONS, planPlayback } from '../../core/playback.js';
import { ENCODING_OPTIONS } from '../../export/options.js';
import type { Job, OutputOptions } from '../../export/output.js';
import { outputFor } from '../../export/outputs.js';
import { type Film, prepareFilm } from '../../look/film.js';
import { LOOK_OPTIONS, signalsShown } from '../../look/options.js';
import { findSignals } from '../../scene/load-signals.js';
import { type Listeners, startSession } from '../session.js';
import { finish, type Input, open } from './load.js';

export type RenderOptions = InputOptions & OutputOptions & Listeners;

export interface Written {
  readonly path: string;
  /** A few words on what it holds. */
  readonly summary: string;
}

export const OUTPUT_OPTIONS: OptionTable<OutputOptions> = { ...PLAYBACK_OPTIONS, ...LOOK_OPTIONS, ...ENCODING_OPTIONS };
export const RENDER_OPTIONS: OptionTable<InputOptions & OutputOptions> = { ...INPUT_OPTIONS, ...OUTPUT_OPTIONS };

/**
 * Writes an input to one or more files, each in the format that its extension names.
 *
 * ```ts
 * await render('gearbox.step', ['gearbox.mp4', 'gearbox.png'], { size: [1280, 720] });
 * ```
 */
export async function render(
  input: Input,
  output: string | readonly string[],
  { onWarning, onProgress, ...given }: RenderOptions = {},
): Promise<Written[]> {
  const targets = [output].flat().map((path) => ({ path, format: outputFor(path) }));
  if (targets.length === 0) throw new InputError('no output is named');
  const asked = parseOptions(RENDER_OPTIONS, given);
  const context = startSession(asked, { onWarning, onProgress });
  const source = await open(input, context);
  const options = { ...parseOptions(OUTPUT_OPTIONS, source.outputOptions ?? {}), ...asked };

  const signals = findSignals(source.animation, [...(options.signal ?? []), ...signalsShown(options)]);
  const takesAll = !options.signal && targets.some(({ format }) => format.takesAllSignals);
  const animation = await finish(
    source,
    takesAll ? source.animation.signals.map(({ name }) => name) : signals,
    context,
  );
  const runs = [{ label: animation.model.name, animation }];
  const playback = planPlayback(animation, options);

  const films: { still?: Film; moving?: Film } = {};
  const film: Job['film'] = (kind) => {
    films[kind] ??= prepareFilm({ runs, playback, options, still: kind === 'still' }, context.warn);
    return films[kind];
  };
  const written: Written[] = [];
  for (const { path, format } of targets) {
    const job = {
      path,
      runs,
      playback,
      options,
      context,
      signals,
      rowTimes: source.rowTimes,
      signalsAt: source.signalsAt,
      film,
    };
    written.push({ path, summary: await format.write(job) });
  }
  return written;
}
