import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { noSharedData, sharedFile } from '../../support/shared.js';
import { matrixAt, signalAt, withLog } from './support.js';

interface Reference {
  model: string;
  joints: string[];
  cases: {
    q: number[];
    v: number[];
    a: number[];
    tau: number[];
    links: Record<string, { position: number[]; rotation: number[] }>;
  }[];
}

describe.skipIf(noSharedData)('real robots', () => {
  it.each(['panda', 'xarm7'])('%s has the reference poses and torques', async (name) => {
    const { model, joints, cases }: Reference = JSON.parse(
      readFileSync(sharedFile(`reference/robot-${name}.json`), 'utf8'),
    );
    const header = [
      'time',
      ...['', '.velocity', '.acceleration'].flatMap((suffix) => joints.map((joint) => joint + suffix)),
    ];
    const rows = cases.map(({ q, v, a }, time) => [time, ...q, ...v, ...a]);
    const animation = await withLog(sharedFile(model), [header, ...rows].join('\n'), { signal: ['*.torque'] });
    for (const [time, { links, tau }] of cases.entries()) {
      for (const [link, { position, rotation }] of Object.entries(links)) {
        const matrix = matrixAt(animation, link, time);
        const found = [12, 13, 14, 0, 4, 8, 1, 5, 9, 2, 6, 10].map((i) => matrix[i]);
        for (const [i, value] of [...position, ...rotation].entries()) expect(found[i], link).toBeCloseTo(value, 12);
      }
      for (const [i, joint] of joints.entries())
        expect(signalAt(animation, `${joint}.torque`, time), joint).toBeCloseTo(tau[i], 10);
    }
  });
});
