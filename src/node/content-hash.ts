import { createHash } from 'node:crypto';

/**
 * The SHA-256 of plain data, in hexadecimal. It depends on content alone, not on which objects are shared.
 * An array of numbers that stands in many places, such as a mesh's, is read once.
 */
export function contentHash(data: unknown): string {
  const digests = new Map<ArrayBufferView, string>();

  function textOf(value: unknown): string {
    if (typeof value !== 'object' || value === null)
      return typeof value === 'string' ? JSON.stringify(value) : String(value);
    if (Array.isArray(value)) return `[${value.map(textOf)}]`;
    if (value instanceof Map || value instanceof Set) return textOf([...value]);
    if (ArrayBuffer.isView(value)) return digestOf(value);
    const entries = Object.entries(value).filter(([, one]) => one !== undefined);
    return `{${entries.map(textOf)}}`;
  }

  function digestOf(view: ArrayBufferView): string {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    const digest = digests.get(view) ?? sha256(bytes);
    digests.set(view, digest);
    return `${Object.prototype.toString.call(view)}${digest}`;
  }

  return sha256(textOf(data));
}

const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');
