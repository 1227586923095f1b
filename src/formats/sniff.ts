import { decodeHead, looksLikeText } from './text.js';

export interface Content {
  /** Completes "the content looks like …". */
  readonly description: string;
  /** The extension under which it can be read. */
  readonly extension?: string;
  readonly advice?: string;
}

export const EXPORT_STEP = 'Open it in the CAD program and export it as STEP (AP214 or AP242), which keeps the parts.';
export const SNIFF_BYTES = 2048;

const MAGIC: readonly (Content & { readonly bytes: readonly number[] | string })[] = [
  { bytes: 'glTF', description: 'binary glTF', extension: '.glb' },
  { bytes: 'ply', description: 'PLY', extension: '.ply' },
  { bytes: [0x50, 0x4b, 3, 4], description: 'a ZIP archive', extension: '.zip' },
  { bytes: [0x1f, 0x8b], description: 'gzip data', extension: '.gz' },
  { bytes: [0xd0, 0xcf, 0x11, 0xe0], description: "a CAD or office program's own file", advice: EXPORT_STEP },
  { bytes: 'V5_CFV2', description: "CATIA's own file", advice: EXPORT_STEP },
  { bytes: 'Kaydara FBX', description: 'FBX', advice: 'Export it as glTF.' },
  { bytes: '%PDF', description: 'a PDF document' },
  { bytes: [0x89, 0x50, 0x4e, 0x47], description: 'a PNG picture' },
  { bytes: [0xff, 0xd8, 0xff], description: 'a JPEG picture' },
  { bytes: 'MATLAB', description: 'a MATLAB file' },
];

const TEXTS: readonly (Content & { readonly pattern: RegExp })[] = [
  { pattern: /^\s*(\/\*[^*]*\*\/\s*)*ISO-10303-21\s*;/, description: 'STEP', extension: '.step' },
  { pattern: /^.{0,72}S[ 0]{0,6}1 *\r?\n.*[SG][ 0]{0,6}[12] *\r?\n/, description: 'IGES', extension: '.iges' },
  { pattern: /^\s*solid.*\s+facet\s/i, description: 'STL', extension: '.stl' },
  {
    pattern: /^version https:\/\/git-lfs/,
    description: 'a Git LFS pointer, which only stands for the real file',
    advice: 'Fetch the file with "git lfs pull".',
  },
  {
    pattern: /^\s*<(!doctype html|html)/i,
    description: 'a web page',
    advice: 'Download the raw file, not the page that shows it.',
  },
  { pattern: /^\s*<.*<COLLADA|^\s*<COLLADA/s, description: 'Collada', extension: '.dae' },
  { pattern: /^\s*<.*<robot\s|^\s*<robot\s/s, description: 'URDF', extension: '.urdf' },
  { pattern: /^\s*<[?!\w]/, description: 'XML' },
  { pattern: /^\s*\{.*"(asset|accessors|scenes)"/s, description: 'glTF', extension: '.gltf' },
  { pattern: /^\s*\{\s*"/, description: 'JSON' },
  { pattern: /^[ \t]*v[ \t]+[-+.\d]/m, description: 'OBJ', extension: '.obj' },
];

/** What a file seems to be, whatever it is called. */
export function sniff(bytes: Uint8Array): Content & { readonly isKnown: boolean } {
  const codes = (magic: readonly number[] | string): readonly number[] =>
    typeof magic === 'string' ? [...magic].map((letter) => letter.charCodeAt(0)) : magic;
  const head = bytes.subarray(0, SNIFF_BYTES);
  const text = decodeHead(head);
  const isText = looksLikeText(head);
  const known = isBinaryStl(bytes)
    ? { description: 'STL', extension: '.stl' }
    : (MAGIC.find((kind) => codes(kind.bytes).every((code, i) => bytes[i] === code)) ??
      TEXTS.find((kind) => isText && kind.pattern.test(text)));
  if (known) return { ...known, isKnown: true };
  return { description: isText ? 'plain text' : 'binary data of an unknown kind', isKnown: false };
}

/** Only its length tells a binary STL, whose header may well begin with "solid". */
export function isBinaryStl(bytes: Uint8Array): boolean {
  return (
    bytes.length >= 84 && bytes.length === 84 + 50 * new DataView(bytes.buffer, bytes.byteOffset).getUint32(80, true)
  );
}
