import { join } from 'node:path';
import { sortBy } from '../../core/collections.js';
import { refuseGaps } from '../../core/gaps.js';
import { INPUT_OPTIONS, type InputOptions } from '../../core/input-options.js';
import { asChoice, asSwitch, asText, type OptionTable, parseOptions } from '../../core/options.js';
import { extensionOf } from '../../core/paths.js';
import type { ManualLook } from '../../export/manual/illustrations.js';
import { LOOK_OPTIONS } from '../../look/options.js';
import { OUTPUT_OPTIONS } from './gather-runs.js';
import { type Input, openAtRest } from './input.js';
import { type ApiOptions, startCall } from './start-call.js';
import { checkTargets, refuseFilesRead, targetPaths, type Written } from './targets.js';

type ManualSettings = InputOptions &
  ManualLook & {
    /** The title on the cover. The default is the plan's title, or else the model's name. */
    readonly title?: string;
    /** The revision on the cover. The default is the plan's. */
    readonly revision?: string;
    /** The size of a PDF's pages. The default is A4. */
    readonly paper?: 'a4' | 'letter';
    /** A YAML file with the manual's words in another language. */
    readonly wording?: string;
    /** Replace a Markdown page or its pictures even if they were written or edited by hand. */
    readonly force?: boolean;
  };
/** The options of `manual`. */
export type ManualOptions = ApiOptions<ManualSettings>;

const group = 'Manual';
export const MANUAL_OPTIONS: OptionTable<ManualSettings> = {
  force: {
    group: 'Options',
    help: 'replace a Markdown page or its pictures even if they were made by hand',
    parser: asSwitch,
  },
  title: { group, value: 'TEXT', help: 'for the cover', parser: asText },
  revision: { group, value: 'TEXT', help: 'for the cover', parser: asText },
  paper: { group, value: 'SIZE', help: 'a4 or letter', parser: asChoice(['a4', 'letter']) },
  wording: { group, value: 'FILE', help: 'your own words, or another language', parser: asText },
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
  const { manualWriterFor } = await import('../../export/manual/formats.js');
  const { checkMarkdownTarget, pictureFolderName } = await import('../../export/manual/write-markdown.js');
  const { illustrate } = await import('../../export/manual/illustrations.js');
  const { makeManual } = await import('../../scene/motion/generate-motion.js');
  const { Wording } = await import('../../directing/manual/wording.js');
  const { readWording } = await import('../../directing/manual/read-wording.js');
  const paths = targetPaths(output);
  // A page may still be refused once it is drawn, and a photo once it is read, so those formats go first.
  const writingOrder = (path: string): number => (isMarkdown(path) ? 0 : extensionOf(path) === '.csv' ? 2 : 1);
  const targets = sortBy(paths, writingOrder).map((path) => ({ path, write: manualWriterFor(path) }));
  const session = await startCall(MANUAL_OPTIONS, options);
  const { force, paper, wording: wordingFile, data, plan, plugin } = session.options;
  const pages = paths.filter(isMarkdown);
  const covers = pages.map((path) => join(path, '..', pictureFolderName(path), 'cover.png'));
  await checkTargets([...paths, ...covers], [input, data, plan, plugin, wordingFile]);
  if (!force) for (const path of pages) await checkMarkdownTarget(path, session.host);

  const wording = wordingFile === undefined ? new Wording() : await readWording(wordingFile, session);
  const { animation, context, outputOptions } = await openAtRest(input, session);
  refuseGaps(animation, ['shape'], paths.every((path) => extensionOf(path) === '.csv') ? 'a parts list' : 'a manual');
  await refuseFilesRead(paths, session);
  const ofScene = parseOptions(OUTPUT_OPTIONS, outputOptions ?? {});
  const { title = ofScene.title, colors = ofScene.colors, mode = ofScene.mode, revision } = session.options;
  const made = await makeManual(animation.model, context, { wording, title, revision });
  const illustrations = illustrate(made, { colors, mode });
  for (const { path, write } of targets) await write(made, illustrations, { path, force, paper }, session);
  return paths.map((path) => ({ path, summary: made.summary }));
}

const isMarkdown = (path: string): boolean => extensionOf(path) === '.md';
