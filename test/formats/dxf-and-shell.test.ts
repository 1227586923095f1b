import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { pointBounds } from '../../src/core/bounds.js';
import { InputError } from '../../src/core/errors.js';
import { type Mesh, triangleCount } from '../../src/core/mesh.js';
import { cross, length, pointAt, subtract } from '../../src/core/vectors.js';
import { readShell } from '../../src/formats/adams/read-shell.js';
import { indexedColor } from '../../src/formats/dxf/color-index.js';
import { readDxf } from '../../src/formats/dxf/read-dxf.js';
import { startSession } from '../../src/node/session.js';
import { damaged } from '../support/mutate.js';
import { noSharedData, sharedFile } from '../support/shared.js';

const section = (name: string, body: string) => `0 SECTION 2 ${name} ${body} 0 ENDSEC `;
const dxfBytes = (...sections: string[]) => Buffer.from(`${sections.join('')}0 EOF`.split(/\s+/).join('\r\n'));
const dxf = (bytes: Uint8Array) => readDxf({ path: 'a.dxf', bytes }, startSession({}));
const shell = (bytes: Uint8Array) => readShell({ path: 'a.shl', bytes });
const meshOf = (entities: string) => dxf(dxfBytes(section('ENTITIES', entities))).roots[0].shapes[0].mesh;

function area({ positions, indices }: Mesh) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => pointAt(positions, indices[i + corner]));
    sum += length(cross(subtract(b, a), subtract(c, a))) / 2;
  }
  return sum;
}

const vertices = (flags: number, ...points: string[]) =>
  points.map((point) => `0 VERTEX 70 ${flags} 10 ${point[0]} 20 ${point[1]} 30 0`).join(' ');
const TRIANGLE = '0 3DFACE 10 0 20 0 11 2 21 0 12 0 22 3';
const POLYFACE = `0 POLYLINE 70 64 ${vertices(192, '00', '20', '23', '03')} 0 VERTEX 70 128 71 1 72 -2 73 3 74 4 0 SEQEND`;
const GRID = `0 POLYLINE 70 16 71 2 72 3 ${vertices(64, '00', '01', '03', '20', '21', '23')} 0 SEQEND`;
const MESH = '0 MESH 92 3 10 0 20 0 30 0 10 2 20 0 30 0 10 0 20 3 30 0 93 4 90 3 90 0 90 1 90 2 94 0';
const PLACED = dxfBytes(
  section('HEADER', '9 $INSUNITS 70 4'),
  section('TABLES', '0 LAYER 2 Arm 62 3'),
  section('BLOCKS', `0 BLOCK 2 B 10 1 20 0 ${TRIANGLE} 0 ENDBLK`),
  section('ENTITIES', `0 INSERT 8 Arm 2 b 10 10 20 0 41 2 50 90 ${POLYFACE} ${GRID} ${MESH}`),
);
/** An L, whose first corner cannot see all the others. */
const SHELL = Buffer.from('Version: 2\n6 1 0 0.001\n2 1 0\n1 1 0\n1 2 0\n0 2 0\n0 0 0\n2 0 0\n6 1 2 3 4 5 6');

describe('DXF', () => {
  it.each([
    ['a face that repeats its third corner', `${TRIANGLE} 13 0 23 3`, 1, 3],
    ['a face that repeats its first corner', `${TRIANGLE} 13 0 23 0`, 1, 3],
    ['a quadrilateral', '0 3DFACE 10 0 20 0 11 2 21 0 12 2 22 3 13 0 23 3', 2, 6],
    ['a polyface', POLYFACE, 2, 6],
    ['a polygon mesh', GRID, 4, 6],
    ['a MESH', MESH, 1, 3],
  ])('reads %s', (_, entities, triangles, expectedArea) => {
    expect([triangleCount(meshOf(entities)), area(meshOf(entities))]).toEqual([triangles, expectedArea]);
  });

  it("places blocks, in their layer's colour and the file's unit", () => {
    const { roots, metresPerUnit } = dxf(PLACED);
    const { positions, colors = [] } = roots[0].shapes[0].mesh;
    expect([roots.map(({ name }) => name), metresPerUnit, pointAt(colors, 0)]).toEqual([
      ['Arm', '0'],
      0.001,
      [0, 1, 0],
    ]);
    expect(pointBounds(positions)).toEqual({ min: [7, -2, 0], max: [10, 2, 0] });
  });

  it.each([
    [26, [104, 26, 0]],
    [30, [255, 128, 0]],
    [176, [0, 0, 104]],
    [206, [78, 0, 104]],
    [252, [105, 105, 105]],
  ])('knows colour %i', (index, rgb) => {
    expect(indexedColor(index)?.map((value) => Math.round(255 * value))).toEqual(rgb);
  });

  it('refuses ACIS solids, a block that holds itself, and a file that is cut short', () => {
    expect(() => meshOf('0 3DSOLID 1 abc')).toThrow(/ACIS[\s\S]*STEP or STL/);
    const endless = dxfBytes(
      section('BLOCKS', '0 BLOCK 2 B 0 INSERT 2 B 0 ENDBLK'),
      section('ENTITIES', '0 INSERT 2 B'),
    );
    expect(() => dxf(endless)).toThrow(/nesting/);
    expect(() => dxf(PLACED.subarray(0, -40))).toThrow(/line \d+: the file ends/);
  });
});

describe('ADAMS shell', () => {
  it('reads a concave polygon, and the scale', () => {
    const { roots, metresPerUnit } = shell(SHELL);
    expect([area(roots[0].shapes[0].mesh), metresPerUnit]).toEqual([3, 0.001]);
  });

  it('names the line of a corner that is no point', () => {
    expect(() => shell(Buffer.from(`${SHELL}0`))).toThrow(/line 9: "60" is not a point from 1 to 6/);
  });
});

it.each([
  ['DXF', dxf, PLACED],
  ['ADAMS shell', shell, SHELL],
])('a damaged %s file gives finite points or an InputError (seeds 1 to 500)', (_, read, bytes) => {
  for (let seed = 1; seed <= 500; seed++) {
    let points: number[] = [];
    try {
      points = read(damaged(bytes, seed)).roots.flatMap((root) => [...root.shapes[0].mesh.positions]);
    } catch (error) {
      expect(error, `seed ${seed}`).toBeInstanceOf(InputError);
    }
    expect(points.every(Number.isFinite), `seed ${seed}`).toBe(true);
  }
});

describe.skipIf(noSharedData)('real files', () => {
  const bytesOf = (path: string) => readFileSync(sharedFile(`modelica/${path}`));

  it('have the area of their solids', () => {
    expect(area(shell(bytesOf('adams-shl/box.shl')).roots[0].shapes[0].mesh)).toBeCloseTo(6, 6);
    const wedge = dxf(bytesOf('libraries/ShapeLab/Resources/wedge.dxf')).roots[0].shapes[0].mesh;
    expect(area(wedge)).toBeCloseTo(0.06 + 0.1 * (0.5 + Math.hypot(0.3, 0.2)), 6);
  });

  it('keep their faces', () => {
    const { roots } = dxf(bytesOf('libraries/Modelica/Resources/Data/Shapes/Engine/rod.dxf'));
    expect(roots.reduce((sum, root) => sum + triangleCount(root.shapes[0].mesh), 0)).toBe(1056);
    expect(triangleCount(shell(bytesOf('adams-shl/helical_tooth.shl')).roots[0].shapes[0].mesh)).toBeGreaterThan(250);
  });
});
