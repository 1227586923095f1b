import { InputError } from '../../core/errors.js';
import { INPUT_OPTIONS, type InputOptions } from '../../core/input-options.js';
import { type OptionTable, parseOptions } from '../../core/options.js';
import { extensionOf } from '../../core/paths.js';
import { PLAYBACK_OPTIONS, planPlayback } from '../../core/playback.js';
import { findSignals } from '../../core/signals.js';
import type { Source } from '../../core/source.js';
import { ENCODING_OPTIONS } from '../../export/options.js';
import type { Job, OutputOptions } from '../../export/output.js';
import { outputFor } from '../../export/outputs.js';
import { type Film, prepareFilm, type Run } from '../../look/film.js';
import { LOOK_OPTIONS, signalsShown } from '../../look/options.js';
import { type Listeners, startSession } from '../session.js';
import { finish, type Input, open } from './load.js';
import { type Varied, variantsOf } from './variants.js';

export type RenderOptions = Omit<InputOptions, keyof Varied> & Varied & OutputOptions & Listeners;

export interface Written {
  readonly path: string;
  /** A few words on what it holds. */
  readonly summary: string;
}

export const OUTPUT_OPTIONS: OptionTable<OutputOptions> = { ...PLAYBACK_OPTIONS, ...LOOK_OPTIONS, ...ENCODING_OPTIONS };
export const RENDER_OPTIONS: OptionTable<InputOptions & OutputOptions> = { ...INPUT_OPTIONS, ...OUTPUT_OPTIONS };

/**
 * Writes an input to one or more files, each in the format that its extension names.
 * Several inputs, logs or values of a parameter are compared on one clock.
 *
 * ```ts
 * await render('gearbox.step', ['gearbox.mp4', 'gearbox.png'], { size: [1280, 720] });
 * ```
 */
export async function render(
  input: Input | readonly Input[],
  output: string | readonly string[],
  { onWarning, onProgress, data, set, ...given }: RenderOptions = {},
): Promise<Written[]> {
  const targets = [output].flat().map((path) => ({ path, format: outputFor(path) }));
  if (targets.length === 0) throw new InputError('no output is named');
  const asked = parseOptions(RENDER_OPTIONS, given);
  const variants = variantsOf(input, { data, set }, asked.compare !== undefined);
  const context = startSession(asked, { onWarning, onProgress });
  const needs = {
    explodable: asked.explode !== undefined || targets.some(({ path }) => extensionOf(path) === '.html'),
    lastStateOnly: targets.every(({ path }) => showsLastStateOnly(path, asked)),
  };
  const sources: Source[] = [];
  for (const variant of variants) {
    const own = parseOptions(INPUT_OPTIONS, { data: variant.data, set: variant.set });
    sources.push(await open(variant.input, { ...context, ...needs, options: { ...asked, ...own } }));
  }
  const [first] = sources;
  const options = { signal: first.inputOptions?.signal, ...sceneOptions(first, asked), ...asked };

  const catalogue = sources.flatMap(({ animation }) => animation.signals);
  const signals = findSignals({ ...first.animation, signals: catalogue }, [
    ...(options.signal ?? []),
    ...signalsShown(options),
  ]);
  const takesAll = !options.signal && targets.some(({ format }) => format.takesAllSignals);
  const runs: Run[] = [];
  for (const [i, source] of sources.entries()) {
    const animation = await finish(source, takesAll ? catalogue.map(({ name }) => name) : signals, context);
    runs.push({ label: variants[i].label || animation.model.name, animation });
  }
  const start = Math.min(...runs.map(({ animation }) => animation.start));
  const playback = planPlayback({ start, end: Math.max(...runs.map(({ animation }) => animation.end)) }, options);

  const films: { still?: Film; moving?: Film } = {};
  const film: Job['film'] = (kind) => {
    films[kind] ??= prepareFilm({ runs, playback, options, still: kind === 'still' }, context.warn);
    return films[kind];
  };
  const { rowTimes, signalsAt } = sources.length === 1 ? first : { rowTimes: undefined, signalsAt: undefined };
  const written: Written[] = [];
  for (const { path, format } of targets) {
    written.push({
      path,
      summary: await format.write({ path, runs, playback, options, context, signals, rowTimes, signalsAt, film }),
    });
  }
  return written;
}

/** What a scene sets. Either of the user's two ways to set the pace overrides both of the scene's. */
function sceneOptions({ outputOptions = {} }: Source, asked: OutputOptions): OutputOptions {
  const options = parseOptions(OUTPUT_OPTIONS, outputOptions);
  return asked.speed === undefined && asked.duration === undefined
    ? options
    : { ...options, speed: undefined, duration: undefined };
}

function showsLastStateOnly(
  path: string,
  { at, from, to, frames, strobe, strip, trail, contactSheet, explode }: OutputOptions,
): boolean {
  const isOnePicture = ['.png', '.pdf'].includes(extensionOf(path)) && !path.includes('%');
  return (
    isOnePicture &&
    [at, from, to, frames, strobe, strip, trail, contactSheet, explode].every((option) => option === undefined)
  );
}
