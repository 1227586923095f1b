import { InputError } from '../../core/errors.js';
import type { Manual } from '../../core/manual.js';
import { extensionOf } from '../../core/paths.js';
import type { Context } from '../../core/source.js';
import { warnOfMissingLetters } from '../missing-letters.js';
import { manualHtml } from './html.js';
import type { Illustrations } from './illustrations.js';
import { drawImages } from './images.js';
import type { Paper } from './pdf/page-flow.js';
import { writeMarkdown } from './write-markdown.js';

export interface ManualTarget {
  readonly path: string;
  readonly force?: boolean;
  readonly paper?: Paper;
}

type ManualWriter = (
  manual: Manual,
  illustrations: Illustrations,
  target: ManualTarget,
  context: Context,
) => Promise<void>;

const writeHtml: ManualWriter = async (manual, illustrations, { path }, context) =>
  context.host.write(path, manualHtml(manual, await drawImages(manual, illustrations, 'webp', context)));

const writeMarkdownPage: ManualWriter = async (manual, illustrations, { path, force = false }, context) =>
  writeMarkdown(manual, await drawImages(manual, illustrations, 'png', context), path, context.host, force);

const writePdf: ManualWriter = async (manual, illustrations, { path, paper = 'a4' }, context) => {
  const parts = manual.groups.flatMap(({ items }) => items.flatMap(({ part }) => [part.name, ...part.details]));
  await warnOfMissingLetters(
    [manual.title, ...parts, ...manual.steps.flatMap(({ title, text }) => [title, ...text])],
    context,
  );
  await context.host.write(
    path,
    await (await import('./pdf/manual-pdf.js')).manualPdf(manual, illustrations, paper, context),
  );
};

const writeCsv: ManualWriter = async ({ groups }, _illustrations, { path }, { host }) =>
  (await import('../tables/parts-list.js')).writePartsTable(
    host,
    path,
    groups.flatMap(({ items }) => items),
  );

const WRITERS = new Map([
  ['.html', writeHtml],
  ['.md', writeMarkdownPage],
  ['.pdf', writePdf],
  ['.csv', writeCsv],
]);

/**
 * Gives the writer of the format that the extension of `path` names.
 *
 * @example
 * await manualWriterFor('manual.pdf')(manual, illustrate(manual, {}), { path: 'manual.pdf' }, context);
 */
export function manualWriterFor(path: string): ManualWriter {
  const writer = WRITERS.get(extensionOf(path));
  if (writer) return writer;
  throw new InputError('a manual cannot be written in this format', {
    file: path,
    advice: `End the name in one of ${[...WRITERS.keys()].join(' ')}`,
  });
}
