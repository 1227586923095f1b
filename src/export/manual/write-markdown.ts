import { earlierText, editedFile } from '../../core/earlier-output.js';
import type { Host } from '../../core/host.js';
import type { Manual } from '../../core/manual.js';
import { stemOf } from '../../core/paths.js';
import { BLANK_STAMP, isUnedited, stamp } from '../../core/stamp.js';
import { isOwnPng } from '../png.js';
import { type Images, isNamedByContent } from './images.js';
import { manualMarkdown } from './markdown.js';

/** This matches the names that a manual gives its pictures. */
const PICTURE_NAME = /^(?:cover|exploded|(?:part|step|overview|photo)-.*)\.(?:png|jpg)$/;

export const pictureFolderName = (path: string): string => `${stemOf(path)}-images`;

/** Refuses to replace a page that the user wrote or edited. */
export async function checkMarkdownTarget(path: string, host: Host): Promise<void> {
  const old = await earlierText(path, host);
  if (old !== undefined && !(await isUnedited(old))) throw editedFile(path);
}

/** Writes the page and its pictures, and removes those of an earlier run that it no longer shows. */
export async function writeMarkdown(manual: Manual, images: Images, path: string, host: Host, force: boolean) {
  const folderName = pictureFolderName(path);
  const folder = host.resolve(path, '..', folderName);
  const page = manualMarkdown(manual, images, folderName);
  const pictures = images.all;
  if (!force) await checkMarkdownTarget(path, host);

  const unwanted: string[] = [];
  for (const name of (await host.stat(folder)) ? await host.list(folder) : []) {
    const file = host.resolve(folder, name);
    if (!PICTURE_NAME.test(name) || (await host.stat(file))?.kind !== 'file') continue;
    const bytes = await host.peek(file);
    const isOwn = isOwnPng(bytes) || (await isNamedByContent(name, bytes));
    const isWanted = pictures.some(({ fileName }) => fileName === name);
    if (isWanted && !isOwn && !force) throw editedFile(file);
    if (!isWanted && isOwn) unwanted.push(file);
  }

  for (const { fileName, bytes } of pictures) await host.write(host.resolve(folder, fileName), bytes);
  await host.write(path, await stamp(`${page}\n<!-- ${BLANK_STAMP} -->\n`));
  for (const file of unwanted) await host.remove(file);
}
