/** The bytes of a `.npy` file with this header and data. */
export function npy(descr: string, shape: number[], data: ArrayBufferView, fortranOrder = false) {
  const header = `{'descr': ${descr}, 'fortran_order': ${fortranOrder ? 'True' : 'False'}, 'shape': (${shape.map((size) => `${size},`).join(' ')}), }\n`;
  return Buffer.concat([
    Buffer.from([0x93, ...Buffer.from('NUMPY'), 1, 0, header.length & 255, header.length >> 8]),
    Buffer.from(header),
    new Uint8Array(data.buffer),
  ]);
}

export const npyOfRows = (rows: number[][]) =>
  npy("'<f8'", [rows.length, rows[0].length], Float64Array.from(rows.flat()));
