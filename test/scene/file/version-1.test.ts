import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { compile } from '../../support/scenes.js';
import { projectFile } from '../../support/shared.js';

it('reads a stored version 1 scene as it always has', async () => {
  const { animation, signal, part, warnings } = await compile(
    readFileSync(projectFile('test/scene/file/fixtures/version-1.yaml'), 'utf8'),
  );
  // Poses come from keys, whose spacing may change between releases.
  const round = (value: number, digits: number) => Number(value.toFixed(digits)) + 0;
  const lines = [
    ...animation.signals.map(({ name }) => `${name} = ${round(signal(name, 2.7), 7)}`),
    ...animation.model.parts.map(({ id }) => `${id} at ${part(id, 2.7).position.map((one) => round(one, 2))}`),
    `marks: ${animation.annotations.map(({ type }) => type)}`,
    `cameras: ${animation.cameras.map(({ name }) => name)}`,
  ];
  expect(warnings).toEqual([]);
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('fixtures/version-1.txt');
});
