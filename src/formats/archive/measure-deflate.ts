/** The sizes of a DEFLATE stream (RFC 1951), in bytes. */
export interface DeflateSizes {
  readonly packed: number;
  readonly unpacked: number;
}

/** For each pattern of the longest code's length: the symbol shifted up by 4 bits, and the length of its code. */
type CodeTable = Uint16Array;

const END_OF_BLOCK = 256;
const LONGEST_MATCH = { symbol: 285, length: 258 };
const CODE_LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const FIXED_CODES: readonly [CodeTable, CodeTable] = [
  codeTable(Array.from({ length: 288 }, (_, symbol) => (symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7))),
  codeTable(new Array<number>(30).fill(5)),
];

/**
 * Measures the stream at the start of `bytes` without unpacking it. Headers may state false sizes, and unpacking takes
 * up to a thousand times the time and memory of this. Throws where the stream is damaged.
 */
export function measureDeflate(bytes: Uint8Array): DeflateSizes {
  const bits = new BitReader(bytes);
  let unpacked = 0;
  for (let isLast = false; !isLast; ) {
    isLast = bits.take(1) === 1;
    const type = bits.take(2);
    if (type === 3) throw new Error('a block is of no known type');
    unpacked += type === 0 ? skipStoredBlock(bits) : measureBlock(bits, type === 1 ? FIXED_CODES : readCodes(bits));
  }
  return { packed: bits.bytesRead, unpacked };
}

function skipStoredBlock(bits: BitReader): number {
  bits.skipBytes(0);
  const size = bits.take(16);
  bits.skipBytes(2 + size);
  return size;
}

function measureBlock(bits: BitReader, [literals, distances]: readonly [CodeTable, CodeTable]): number {
  let size = 0;
  for (let symbol = bits.decode(literals); symbol !== END_OF_BLOCK; symbol = bits.decode(literals)) {
    if (symbol < END_OF_BLOCK) {
      size++;
      continue;
    }
    const code = symbol - END_OF_BLOCK - 1;
    const extraBits = (code >> 2) - 1;
    if (symbol >= LONGEST_MATCH.symbol) size += LONGEST_MATCH.length;
    else size += 3 + (extraBits > 0 ? ((4 + (code & 3)) << extraBits) + bits.take(extraBits) : code);
    bits.take(Math.max(0, (bits.decode(distances) >> 1) - 1));
  }
  return size;
}

function readCodes(bits: BitReader): [CodeTable, CodeTable] {
  const [literalCount, distanceCount, lengthCount] = [bits.take(5) + 257, bits.take(5) + 1, bits.take(4) + 4];
  const codeLengths = new Array<number>(CODE_LENGTH_ORDER.length).fill(0);
  for (const symbol of CODE_LENGTH_ORDER.slice(0, lengthCount)) codeLengths[symbol] = bits.take(3);
  const table = codeTable(codeLengths);
  const lengths: number[] = [];
  while (lengths.length < literalCount + distanceCount) {
    const symbol = bits.decode(table);
    const repeats = symbol < 16 ? 1 : symbol === 18 ? 11 + bits.take(7) : 3 + bits.take(symbol - 14);
    const length = symbol < 16 ? symbol : symbol === 16 ? (lengths.at(-1) ?? 0) : 0;
    for (let i = 0; i < repeats; i++) lengths.push(length);
  }
  return [codeTable(lengths.slice(0, literalCount)), codeTable(lengths.slice(literalCount))];
}

/** The canonical Huffman code with these lengths. Codes are stored from their highest bit, so the index is reversed. */
function codeTable(lengths: readonly number[]): CodeTable {
  const longest = Math.max(...lengths);
  const table = new Uint16Array(1 << longest);
  for (let length = 1, code = 0; length <= longest; length++, code <<= 1) {
    for (let symbol = lengths.indexOf(length); symbol >= 0; symbol = lengths.indexOf(length, symbol + 1), code++) {
      let reversed = 0;
      for (let bit = 0; bit < length; bit++) reversed |= ((code >> bit) & 1) << (length - 1 - bit);
      for (let i = reversed; i < table.length; i += 1 << length) table[i] = (symbol << 4) | length;
    }
  }
  return table;
}

class BitReader {
  private byte = 0;
  private bit = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get bytesRead(): number {
    return this.byte + Math.sign(this.bit);
  }

  /** Up to 16 bits. */
  take(count: number): number {
    const value = this.peek() & ((1 << count) - 1);
    this.skipBits(count);
    return value;
  }

  decode(table: CodeTable): number {
    const entry = table[this.peek() & (table.length - 1)];
    if (entry === 0) throw new Error('a code stands for nothing');
    this.skipBits(entry & 15);
    return entry >> 4;
  }

  /** Goes to the next whole byte first. */
  skipBytes(count: number): void {
    this.skipBits(((8 - this.bit) % 8) + 8 * count);
  }

  private peek(): number {
    const { bytes, byte } = this;
    return (bytes[byte] | (bytes[byte + 1] << 8) | (bytes[byte + 2] << 16)) >> this.bit;
  }

  private skipBits(count: number): void {
    this.byte += (this.bit + count) >> 3;
    this.bit = (this.bit + count) & 7;
    if (this.byte > this.bytes.length) throw new Error('it ends too soon');
  }
}
