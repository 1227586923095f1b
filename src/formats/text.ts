/** How much of a file is looked at to tell its encoding. */
const SAMPLE_BYTES = 4096;

/** East Asian encodings, each with the letters that text really written in it is made of. */
const MULTIBYTE_ENCODINGS: readonly (readonly [encoding: string, typical: RegExp])[] = [
  ['shift_jis', /^(?=.*[\u3041-\u30ff])[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]+$/],
  ['gbk', /^[\u3000-\u303f\u4e00-\u9fff\uff01-\uff5e]+$/],
];

/**
 * A file's text, without its byte order mark. UTF-8 and UTF-16 are recognised, with a mark or without.
 * Anything else is taken for Windows-1252, unless it reads as Cyrillic, Japanese or Chinese words.
 */
export function decodeText(bytes: Uint8Array): string {
  const wide = utf16Of(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  return decodeStrictly(bytes, 'utf-8') ?? new TextDecoder(legacyEncodingOf(bytes)).decode(bytes);
}

/** The text of a file's first bytes, which may end in the middle of a character. */
export function decodeHead(head: Uint8Array): string {
  return new TextDecoder(utf16Of(head) ?? 'utf-8').decode(head);
}

/** Whether a file's first bytes are text in some encoding. */
export const looksLikeText = (head: Uint8Array): boolean => !/(?![\s\u0080-\u009f])\p{Cc}(?!$)/u.test(decodeHead(head));

function utf16Of(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const pairs = Math.min(bytes.length, SAMPLE_BYTES) >> 1;
  let [little, big] = [0, 0];
  for (let i = 0; i < pairs; i++) {
    if (bytes[2 * i] !== 0 && bytes[2 * i + 1] === 0) little++;
    if (bytes[2 * i] === 0 && bytes[2 * i + 1] !== 0) big++;
  }
  if (little > 0.7 * pairs) return 'utf-16le';
  return big > 0.7 * pairs ? 'utf-16be' : undefined;
}

function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

function legacyEncodingOf(bytes: Uint8Array): string {
  const words = foreignWords(bytes);
  const all = Uint8Array.from(words.flatMap((word) => [...word, 0x20]));
  const high = all.filter((byte) => byte >= 0x80);
  // Western text has an accent here and there; other scripts have whole words of high bytes.
  const inRuns = all.filter((byte, i) => byte >= 0x80 && (all[i - 1] >= 0x80 || all[i + 1] >= 0x80));
  if (high.length < 3 || inRuns.length < 0.6 * high.length || high.length < 0.4 * all.length) return 'windows-1252';
  const lowerCyrillic = high.filter((byte) => byte >= 0xe0).length;
  if (lowerCyrillic > 0.6 * high.length) return 'windows-1251';
  const fitting = MULTIBYTE_ENCODINGS.find(([encoding, typical]) =>
    typical.test(decodeStrictly(all, encoding)?.replace(/[ -~]/g, '') ?? ''),
  );
  if (fitting) return fitting[0];
  return high.every((byte) => byte >= 0xc0) ? 'windows-1251' : 'windows-1252';
}

/** The first words that hold a byte outside ASCII. */
function foreignWords(bytes: Uint8Array): Uint8Array[] {
  const words: Uint8Array[] = [];
  for (let start = 0, taken = 0; start < bytes.length && taken < SAMPLE_BYTES; start++) {
    if (bytes[start] < 0x80) continue;
    let end = start;
    while (bytes[end] >= 0x40 && end - start < SAMPLE_BYTES) end++;
    words.push(bytes.subarray(start, end));
    taken += end - start;
    start = end;
  }
  return words;
}
