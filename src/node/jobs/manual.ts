import { INPUT_OPTIONS, type InputOptions } from '../../core/input-options.js';
import { asText, type Given, type OptionTable, parseOptions } from '../../core/options.js';
import type { ManualLook } from '../../export/manual/illustrations.js';
import { summaryText } from '../../export/manual/phrases.js';
import { LOOK_OPTIONS } from '../../look/options.js';
import { type Listeners, startCall } from '../session.js';
import { OUTPUT_OPTIONS } from './gather-runs.js';
import { type Input, openAtRest } from './input.js';
import { targetPaths, type Written } from './targets.js';

type Settings = InputOptions &
  ManualLook & {
    /** In place of the plan's own, or the model's name. */
    readonly title?: string;
    readonly revision?: string;
  };
export type ManualOptions = Given<Settings> & Listeners;

const group = 'Manual';
export const MANUAL_OPTIONS: OptionTable<Settings> = {
  title: { group, value: 'TEXT', help: 'for the cover', parser: asText },
  revision: { group, value: 'TEXT', help: 'for the cover', parser: asText },
  colors: { ...LOOK_OPTIONS.colors, group },
  mode: { ...LOOK_OPTIONS.mode, group },
  ...INPUT_OPTIONS,
};

/** Writes assembly instructions, each file in the format that its extension names. */
export async function manual(
  input: Input,
  output: string | readonly string[],
  options: ManualOptions = {},
): Promise<Written[]> {
  const [{ manualWriterFor }, { illustrate }, { makeManual }] = await Promise.all([
    import('../../export/manual/formats.js'),
    import('../../export/manual/illustrations.js'),
    import('../../scene/direct-motion.js'),
  ]);
  const targets = targetPaths(output).map((path) => ({ path, write: manualWriterFor(path) }));
  const session = startCall(MANUAL_OPTIONS, options);
  const {
    animation: { model },
    context,
    outputOptions,
  } = await openAtRest(input, session);
  const ofScene = parseOptions(OUTPUT_OPTIONS, outputOptions ?? {});
  const { title = ofScene.title, colors = ofScene.colors, mode = ofScene.mode, revision } = session.options;
  const made = await makeManual(model, context);
  const titled = { ...made, title: title ?? made.title, revision: revision ?? made.revision };
  const illustrations = illustrate(titled, { colors, mode }, session);
  for (const { path, write } of targets) await write(titled, illustrations, path, session);
  return targets.map(({ path }) => ({ path, summary: summaryText(titled) }));
}
