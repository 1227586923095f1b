import type { Host } from '../../../core/host.js';
import { damaged } from '../../wrong-content.js';
import { type Line, lineBatches } from './lines.js';
import type { Elements, Matrix, MatrixFile } from './matrix.js';
import { SeriesBuilder } from './series.js';

const HEADER = /^(char|int|float|double)\s+(\w+)\s*\(\s*(\d+)\s*,\s*(\d+)\s*\)/;

interface Collector {
  add(line: Line): void;
  isFull(): boolean;
  finish(): Matrix;
}

/** Reads the text form of a MAT file. Unlike the binary form, it is held in memory whole. */
export async function textMatrices(file: string, host: Host): Promise<MatrixFile> {
  const collectors: Collector[] = [];
  for await (const lines of lineBatches(file, host, 'Reading the result')) {
    for (const line of lines) {
      const current = collectors.at(-1);
      const header = HEADER.exec(line.text);
      if (header) {
        const [, type, name, rows, columns] = header;
        collectors.push(
          type === 'char' ? texts(name, Number(rows)) : numbers(name, Number(rows), Number(columns), file),
        );
      } else if (current && !current.isFull()) current.add(line);
    }
  }
  const matrices = collectors.map((collector) => collector.finish());
  return { matrices: new Map(matrices.map((matrix) => [matrix.name, matrix])), byRows: true };
}

function texts(name: string, count: number): Collector {
  const rows: Uint8Array[] = [];
  return {
    add: ({ text }) => rows.push(new TextEncoder().encode(text)),
    isFull: () => rows.length === count,
    finish() {
      const runLength = rows.reduce((longest, row) => Math.max(longest, row.length), 1);
      const read = async (first: number, length: number): Promise<Elements> => {
        const elements = new Uint8Array(length);
        for (let at = 0; at < length; at += runLength) elements.set(rows[(first + at) / runLength], at);
        return elements;
      };
      return { name, runs: rows.length, runLength, unfinished: rows.length < count, read };
    },
  };
}

function numbers(name: string, rows: number, columns: number, file: string): Collector {
  const builder = new SeriesBuilder();
  let count = 0;
  return {
    add({ text, number, isEnded }) {
      const words = text.replace(/#.*/s, '').match(/[^\s,;]+/g) ?? [];
      if (!isEnded && count + words.length < rows * columns) words.pop();
      for (const word of words) {
        const value = Number(word);
        if (Number.isNaN(value) && !/nan|inf/i.test(word)) {
          throw damaged(file, `"${word.slice(0, 40)}" in ${name} is not a number`, `line ${number}`);
        }
        builder.push(value);
        count++;
      }
    },
    isFull: () => count >= rows * columns,
    finish() {
      const series = builder.finish();
      const elements = typeof series === 'number' ? new Float64Array(count).fill(series) : series;
      const runs = columns > 0 ? Math.min(rows, Math.floor(count / columns)) : 0;
      const read = async (first: number, length: number): Promise<Elements> => elements.subarray(first, first + length);
      return { name, runs, runLength: columns, unfinished: count < rows * columns, read };
    },
  };
}
