import { INPUT_OPTIONS, type InputOptions } from '../../core/input-options.js';
import { asOptions, type Given, type OptionTable } from '../../core/options.js';
import { extensionOf } from '../../core/paths.js';
import type { Source } from '../../core/source.js';
import { checkRequest } from '../../export/check-request.js';
import type { Job, Output, OutputOptions } from '../../export/output.js';
import { outputFor } from '../../export/outputs.js';
import { type Film, prepareFilm } from '../../look/film.js';
import { type Listeners, startCall } from '../session.js';
import { gatherRuns, OUTPUT_OPTIONS, sessionFor } from './gather-runs.js';
import { type Input, open } from './input.js';
import { targetPaths, type Written } from './targets.js';
import { type Varied, variantsOf } from './variants.js';

export type RenderOptions = Given<Omit<InputOptions, keyof Varied> & OutputOptions> & Varied & Listeners;

interface Target {
  readonly path: string;
  readonly format: Output;
}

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
  options: RenderOptions = {},
): Promise<Written[]> {
  const targets = targetPaths(output).map((path) => ({ path, format: outputFor(path) }));
  const { data, set, ...common } = asOptions(options);
  const context = startCall(RENDER_OPTIONS, common);
  const asked = context.options;
  const variants = variantsOf(input, { data, set }, asked.compare !== undefined);
  const needs = {
    explodable: asked.explode !== undefined || targets.some(({ path }) => extensionOf(path) === '.html'),
    lastStateOnly: targets.every(({ path }) => showsLastStateOnly(path, asked)),
  };
  const sources: Source[] = [];
  for (const variant of variants)
    sources.push(await open(variant.input, sessionFor(variant, { ...context, ...needs })));
  const takesAllSignals = targets.some(({ format }) => format.takesAllSignals);
  const gathered = await gatherRuns(variants, sources, asked, context, { takesAllSignals });
  const { rowTimes, signalsAt }: Partial<Source> = sources.length === 1 ? sources[0] : {};
  return writeAll(targets, { ...gathered, context, rowTimes, signalsAt });
}

async function writeAll(targets: readonly Target[], shared: Omit<Job, 'path' | 'film'>): Promise<Written[]> {
  const { runs, playback, options, context } = shared;
  for (const { path } of targets) checkRequest({ path, playback, options, context });

  const films: { still?: Film; moving?: Film } = {};
  const film: Job['film'] = (kind) => {
    films[kind] ??= prepareFilm({ runs, playback, options, still: kind === 'still' }, context.warn);
    return films[kind];
  };
  const written: Written[] = [];
  for (const { path, format } of targets)
    written.push({ path, summary: await format.write({ ...shared, path, film }) });
  return written;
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
