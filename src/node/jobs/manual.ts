import { INPUT_OPTIONS, type InputOptions } from '../../core/input-options.js';
import { asText, type OptionTable, parseOptions } from '../../core/options.js';
import type { ManualLook } from '../../export/manual/illustrations.js';
import { summaryText } from '../../export/manual/phrases.js';
import { LOOK_OPTIONS } from '../../look/options.js';
import { type Listeners, startSession } from '../session.js';
import { finish, type Input, open } from './load.js';
import type { Written } from './render.js';

type Settings = InputOptions &
  ManualLook & {
    /** In place of the plan's own, or the model's name. */
    readonly title?: string;
    readonly revision?: string;
  };
export type ManualOptions = Settings & Listeners;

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
  { onWarning, onProgress, ...given }: ManualOptions = {},
): Promise<Written[]> {
  const [{ manualWriterFor }, { illustrate }, { makeManual }] = await Promise.all([
    import('../../export/manual/formats.js'),
    import('../../export/manual/illustrations.js'),
    import('../../scene/direct-motion.js'),
  ]);
  const targets = [output].flat().map((path) => ({ path, write: manualWriterFor(path) }));
  const { title, revision, colors, mode, ...options } = parseOptions(MANUAL_OPTIONS, given);
  const session = startSession({ ...options, motion: 'none' }, { onWarning, onProgress });
  const { model } = await finish(await open(input, session), [], session);
  const made = await makeManual(model, session);
  const titled = { ...made, title: title ?? made.title, revision: revision ?? made.revision };
  const illustrations = illustrate(titled, { colors, mode }, session);
  for (const { path, write } of targets) await write(titled, illustrations, path, session);
  return targets.map(({ path }) => ({ path, summary: summaryText(titled) }));
}
