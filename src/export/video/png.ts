// PNG through the platform's own deflate. The canvas library takes four times as long, loading included, and rounds the
// colours of half-transparent pixels.

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const [BITS_PER_CHANNEL, RGBA] = [8, 6];
/** An empty private chunk that marks our pictures. Its last capital tells an editor to drop it from one that it changes. */
const OWN_CHUNK = 'anIM';
/** Its name follows the signature, the header chunk and its own length. */
const OWN_CHUNK_AT = 8 + 25 + 4;
export const PNG_HEAD_BYTES = OWN_CHUNK_AT + OWN_CHUNK.length;

const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** `rgba` is not premultiplied, and is not needed once the call has returned its promise. */
export async function encodePng(rgba: Uint8Array, width: number, height: number): Promise<Uint8Array> {
  // Each row starts with its filter, 0 for none: flat colours deflate as well without.
  const rowBytes = 4 * width;
  const rows = new Uint8Array(height * (rowBytes + 1));
  for (let y = 0; y < height; y++) rows.set(rgba.subarray(y * rowBytes, (y + 1) * rowBytes), y * (rowBytes + 1) + 1);
  return joined([
    SIGNATURE,
    chunk('IHDR', [...bigEndian(width), ...bigEndian(height), BITS_PER_CHANNEL, RGBA, 0, 0, 0]),
    chunk(OWN_CHUNK, []),
    chunk('IDAT', await deflate(rows)),
    chunk('IEND', []),
  ]);
}

/** Whether a file's first bytes show a picture that we wrote, and nobody has edited. */
export const isOwnPng = (head: Uint8Array): boolean =>
  String.fromCharCode(...head.subarray(OWN_CHUNK_AT, PNG_HEAD_BYTES)) === OWN_CHUNK;

async function deflate(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const { readable, writable } = new CompressionStream('deflate');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const pieces: Uint8Array[] = [];
  const readAll = async (): Promise<void> => {
    for (let read = await reader.read(); !read.done; read = await reader.read()) pieces.push(read.value);
  };
  await Promise.all([writer.write(bytes), writer.close(), readAll()]);
  return joined(pieces);
}

function chunk(name: string, data: ArrayLike<number>): Uint8Array {
  const body = joined([new TextEncoder().encode(name), data]);
  let crc = -1;
  for (let i = 0; i < body.length; i++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ body[i]) & 255];
  return joined([bigEndian(data.length), body, bigEndian(~crc)]);
}

const bigEndian = (value: number): number[] => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

function joined(pieces: readonly ArrayLike<number>[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}
