import { SNIFF_BYTES, sniff } from '../sniff.js';
import { decodeHead } from '../text.js';
import type { TreeReader } from '../tree/tree.js';
import { damaged, wrongContent } from '../wrong-content.js';
import { importCad } from './import-cad.js';
import { usualUpOf } from './usual-up.js';

export const readStep: TreeReader = async (file, context) => {
  const { path, bytes } = file;
  if (sniff(bytes).extension !== '.step') throw wrongContent(file, 'a STEP file');
  if (!decodeHead(bytes.subarray(-SNIFF_BYTES)).includes('END-ISO-10303-21')) {
    throw damaged(path, 'the file is cut short: its last line, END-ISO-10303-21, is missing', `byte ${bytes.length}`);
  }
  const header = decodeHead(bytes.subarray(0, SNIFF_BYTES));
  return { ...(await importCad('importStep', file, context)), usualUp: usualUpOf(header) };
};
