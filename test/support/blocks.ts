type Corner = readonly [number, number, number];

const FACES = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'];

/** An OBJ file with a named box for each entry, from its lowest corner to its highest. */
export function blocksObj(blocks: Record<string, readonly [Corner, Corner]>): string {
  const objects = Object.entries(blocks).flatMap(([name, ends], block) => [
    `o ${name}`,
    ...Array.from({ length: 8 }, (_, i) => `v ${[0, 1, 2].map((axis) => ends[(i >> axis) & 1][axis]).join(' ')}`),
    ...FACES.map((face) => `f ${face.replace(/\d/g, (corner) => String(8 * block + Number(corner)))}`),
  ]);
  return `${objects.join('\n')}\n`;
}

export const STACK = {
  bed: [
    [0, 0, 0],
    [80, 60, 10],
  ],
  foot_a: [
    [5, 5, 10],
    [15, 15, 20],
  ],
  foot_b: [
    [65, 5, 10],
    [75, 15, 20],
  ],
  cap: [
    [30, 30, 10],
    [50, 50, 14],
  ],
} as const;
