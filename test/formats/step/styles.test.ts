import { describe, expect, it } from 'vitest';
import { BLUE, GREEN, millimetres, RED, read, start } from './block-assembly.js';
import { StepWriter } from './writer.js';

const pinFaces = (step: StepWriter) =>
  step.drum(step.add(`CYLINDRICAL_SURFACE('',${step.frame()},4.)`), step.ring(4, 0), step.ring(4, 9), 9);

describe('styles', () => {
  const override = (
    step: StepWriter,
    solid: string,
    styled: string,
    color: readonly [number, number, number],
    path: string[],
  ) => step.add(`CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM('',(${step.style(color)}),${solid},${styled},(${path}))`);

  it('paints one occurrence, however deep, and no other copy', async () => {
    const { step, top, block, solid, styled } = start();
    const pair = step.product('Pair', []);
    const inner = [0, 20].map((x) => step.place(pair, block, [x, 0, 0]));
    const outer = [0, 40].map((y) => step.place(top, pair, [0, y, 0]));
    override(step, solid, styled, GREEN, [inner[0]]);
    override(step, solid, styled, BLUE, [outer[1], inner[1]]);
    const { parts, solids } = await read(step);
    expect(parts.map(({ shapes }) => shapes[0].color)).toEqual([GREEN, RED, GREEN, BLUE]);
    expect(new Set(solids.map(({ mesh }) => mesh)).size).toBe(1);
  });

  it('gives a face its own colour', async () => {
    const step = new StepWriter();
    const faces = pinFaces(step);
    const solid = step.solid(faces);
    step.product('Pin', [solid]);
    step.paint(solid, RED);
    step.paint(faces[2], BLUE);
    const [{ mesh }] = (await read(step)).solids;
    const colorOf = (face: number) => {
      const vertex = mesh.indices[3 * (mesh.faces?.indexOf(face) ?? 0)];
      return [...(mesh.colors?.subarray(3 * vertex, 3 * vertex + 3) ?? [])];
    };
    expect([0, 1, 2].map(colorOf)).toEqual([RED, RED, BLUE]);
  });

  it.each([
    ['its style', (step: StepWriter, solid: string) => step.paint(solid, BLUE)],
    ['its layer', (step: StepWriter, solid: string) => step.add(`PRESENTATION_LAYER_ASSIGNMENT('off','',(${solid}))`)],
  ])('leaves out a part that is invisible by %s, and changes no other id', async (_, hide) => {
    const { step, top, block } = start();
    const solid = step.box([0, 0, 0], [500, 500, 500]);
    step.add(`INVISIBILITY((${hide(step, solid)}))`);
    step.place(top, step.product('Block', [solid]), [0, 0, 0]);
    step.place(top, block, [0, 0, 0]);
    const { parts, size, warnings } = await read(step);
    expect(parts.map(({ id }) => id)).toEqual(['Block-2']);
    expect(millimetres(size)).toEqual([10, 20, 30]);
    expect(warnings).toEqual([expect.stringMatching(/invisible: Block/)]);
  });

  it('hides one occurrence alone', async () => {
    const { step, top, block, solid, styled } = start();
    const copies = [0, 20].map((x) => step.place(top, block, [x, 0, 0]));
    step.add(`INVISIBILITY((${override(step, solid, styled, RED, [copies[1]])}))`);
    expect((await read(step)).parts.map(({ id }) => id)).toEqual(['Block']);
  });

  it('keeps a copy whose sketch alone is hidden, and a solid whose edges alone are', async () => {
    const { step, top, block, solid, styled } = start();
    const copies = [0, 20].map((x) => step.place(top, block, [x, 0, 0]));
    const sketch = step.add(`GEOMETRIC_CURVE_SET('',(${step.circle(1, [0, 0, 0])}))`);
    const edges = step.add(`PRESENTATION_STYLE_ASSIGNMENT((${step.add("CURVE_STYLE('',$,$,$)")}))`);
    const hidden = [override(step, sketch, styled, RED, [copies[1]]), step.add(`STYLED_ITEM('',(${edges}),${solid})`)];
    step.add(`INVISIBILITY((${hidden}))`);
    expect((await read(step)).parts).toHaveLength(2);
  });

  it('numbers the other bodies as if an invisible one were there', async () => {
    const step = new StepWriter();
    const solids = [0, 2, 4].map((x) => step.box([x, 0, 0], [x + 1, 1, 1]));
    step.product('Set', solids);
    step.add(`INVISIBILITY((${step.paint(solids[0], RED)}))`);
    expect((await read(step)).parts.map(({ id }) => id)).toEqual(['Body 2', 'Body 3']);
  });

  it('covers the colours of faces with that of an occurrence', async () => {
    const step = new StepWriter();
    const faces = pinFaces(step);
    const solid = step.solid(faces);
    const [top, pin] = [step.product('Top', []), step.product('Pin', [solid])];
    const copies = [0, 20].map((x) => step.place(top, pin, [x, 0, 0]));
    step.paint(faces[2], BLUE);
    override(step, solid, step.paint(solid, RED), GREEN, [copies[1]]);
    const { parts, solids } = await read(step);
    expect([parts[1].shapes[0].color, ...solids.map(({ mesh }) => 'colors' in mesh && !!mesh.colors)]).toEqual([
      GREEN,
      true,
      false,
    ]);
  });

  it('shows a file in which everything is invisible', async () => {
    const { step, styled } = start();
    step.add(`INVISIBILITY((${styled}))`);
    expect((await read(step)).parts).toHaveLength(1);
  });

  it('reads the shapes although a style is broken', async () => {
    const { step, solid } = start();
    step.add(`STYLED_ITEM('',(#9999),${solid})`);
    const { parts, warnings } = await read(step);
    expect(parts).toHaveLength(1);
    expect(warnings).toEqual([expect.stringMatching(/colours are left out.*#9999/)]);
  });
});
