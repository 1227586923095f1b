import { InputError } from '../../core/errors.js';
import type { Manual } from '../../core/manual.js';
import { extensionOf, stemOf } from '../../core/paths.js';
import type { Context } from '../../core/source.js';
import { warnOfMissingLetters } from '../missing-letters.js';
import { manualHtml } from './html.js';
import type { Illustrations } from './illustrations.js';
import { drawImages } from './images.js';
import { manualMarkdown } from './markdown.js';

type ManualWriter = (manual: Manual, illustrations: Illustrations, path: string, context: Context) => Promise<void>;

const writeHtml: ManualWriter = async (manual, illustrations, path, context) =>
  context.host.write(path, manualHtml(manual, await drawImages(manual, illustrations, context)));

const writeMarkdown: ManualWriter = async (manual, illustrations, path, context) => {
  const { host } = context;
  const images = await drawImages(manual, illustrations, context);
  const folder = `${stemOf(path)}-images`;
  for (const { fileName, bytes } of [
    images.cover,
    images.exploded,
    ...images.parts.values(),
    ...[...images.steps.values()].flat(),
  ]) {
    await host.write(host.resolve(path, '..', folder, fileName), bytes);
  }
  await host.write(path, manualMarkdown(manual, images, folder));
};

const writePdf: ManualWriter = async (manual, illustrations, path, context) => {
  const steps = manual.steps.flatMap(({ title, text }) => [title, ...text]);
  await warnOfMissingLetters([manual.title, ...manual.parts.map(({ name }) => name), ...steps], context);
  await context.host.write(path, await (await import('./pdf.js')).manualPdf(manual, illustrations, context));
};

const writeCsv: ManualWriter = async (manual, _illustrations, path, { host }) =>
  (await import('../tables/parts-list.js')).writePartsTable(host, path, manual.parts);

const WRITERS = new Map([
  ['.html', writeHtml],
  ['.md', writeMarkdown],
  ['.pdf', writePdf],
  ['.csv', writeCsv],
]);

export function manualWriterFor(path: string): ManualWriter {
  const writer = WRITERS.get(extensionOf(path));
  if (writer) return writer;
  throw new InputError('a manual cannot be written in this format', {
    file: path,
    advice: `End the name in one of ${[...WRITERS.keys()].join(' ')}`,
  });
}
