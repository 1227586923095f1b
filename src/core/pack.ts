/**
 * Plain data to bytes and back: a JSON outline, then the typed arrays. An object that is used twice, such as the
 * mesh of a part's copies, is stored once and is one object again afterwards.
 */
const ARRAY_TYPES = { Float64Array, Float32Array, Uint32Array, Int32Array, Uint16Array, Uint8Array };
type ArrayName = keyof typeof ARRAY_TYPES;
type NumberArray = InstanceType<(typeof ARRAY_TYPES)[ArrayName]>;

type Outline =
  | string
  | number
  | boolean
  | null
  | { [key: string]: Outline }
  | ['list', ...Outline[]]
  | ['number', string]
  | ['undefined']
  | ['again', number]
  | [ArrayName, length: number];

const HEADER_BYTES = 4;

export function pack(value: unknown): Uint8Array {
  const blocks: Uint8Array[] = [];
  const numbers = new Map<object, number>();

  function outlineOf(item: unknown): Outline {
    if (item === undefined) return ['undefined'];
    if (typeof item === 'number' && !Number.isFinite(item)) return ['number', String(item)];
    if (typeof item !== 'object' || item === null) return item as Outline;
    const number = numbers.get(item);
    if (number !== undefined) return ['again', number];
    const outline = outlineOfObject(item);
    numbers.set(item, numbers.size);
    return outline;
  }

  function outlineOfObject(item: object): Outline {
    if (Array.isArray(item)) return ['list', ...Array.from(item, outlineOf)];
    if (!ArrayBuffer.isView(item)) {
      const entries = Object.entries(item).filter(([, one]) => one !== undefined);
      return Object.fromEntries(entries.map(([key, one]) => [key, outlineOf(one)]));
    }
    const name = (Object.keys(ARRAY_TYPES) as ArrayName[]).find((one) => item instanceof ARRAY_TYPES[one]);
    if (!name) throw new Error(`cannot pack a ${item.constructor.name}`);
    blocks.push(encodeBlock(item as NumberArray));
    return [name, (item as NumberArray).length];
  }

  const text = new TextEncoder().encode(JSON.stringify(outlineOf(value)));
  const bytes = new Uint8Array(blocks.reduce((total, block) => total + block.length, HEADER_BYTES + text.length));
  new DataView(bytes.buffer).setUint32(0, text.length, true);
  let offset = HEADER_BYTES;
  for (const block of [text, ...blocks]) {
    bytes.set(block, offset);
    offset += block.length;
  }
  return bytes;
}

export function unpack<T>(bytes: Uint8Array): T {
  let offset = HEADER_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const objects: unknown[] = [];

  function restore(outline: Outline): unknown {
    if (typeof outline !== 'object' || outline === null) return outline;
    if (!Array.isArray(outline)) {
      return remember(Object.fromEntries(Object.entries(outline).map(([key, one]) => [key, restore(one)])));
    }
    if (outline[0] === 'undefined') return undefined;
    if (outline[0] === 'number') return Number(outline[1]);
    if (outline[0] === 'again') return objects[outline[1]];
    if (outline[0] === 'list') return remember(outline.slice(1).map(restore));
    const array = new ARRAY_TYPES[outline[0]](outline[1]);
    decodeBlock(bytes.subarray(offset, offset + array.byteLength), array);
    offset += array.byteLength;
    return remember(array);
  }

  function remember(object: unknown): unknown {
    objects.push(object);
    return object;
  }

  return restore(JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, offset)))) as T;
}

/** Vertex and face numbers are stored as differences, which repeat and so compress far better. */
function encodeBlock(array: NumberArray): Uint8Array {
  const stored = array instanceof Uint32Array ? array.map((value, i) => value - (i > 0 ? array[i - 1] : 0)) : array;
  return new Uint8Array(stored.buffer, stored.byteOffset, stored.byteLength);
}

function decodeBlock(block: Uint8Array, array: NumberArray): void {
  new Uint8Array(array.buffer).set(block);
  if (array instanceof Uint32Array) for (let i = 1; i < array.length; i++) array[i] += array[i - 1];
}
