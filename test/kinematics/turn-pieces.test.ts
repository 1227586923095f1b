import { expect, it } from 'vitest';
import { sample } from '../../src/core/sample.js';
import { load } from '../../src/index.js';
import { scratchFolder } from '../support/run.js';

const ROTOR = `<robot name="rotor"><link name="frame"/>
<link name="disc"><visual><geometry><box size="1 1 1"/></geometry></visual></link>
<joint name="spin" type="continuous"><parent link="frame"/><child link="disc"/><axis xyz="0 0 1"/></joint></robot>`;

function spun(degrees: number) {
  const folder = scratchFolder({ 'r.urdf': ROTOR, 'log.csv': `time [s],spin [deg]\n0,0\n100,${degrees}\n` });
  return load(`${folder}/r.urdf`, { data: `${folder}/log.csv` });
}

it('keeps every one of 4,000 turns between two rows', async () => {
  const { matrix } = sample(await spun(4000 * 360), (100 * 17.25) / 4000).parts[1];
  expect([matrix[0], matrix[1]]).toEqual([expect.closeTo(0, 4), expect.closeTo(1, 4)]);
});

it('refuses more turns than it can follow', async () => {
  await expect(spun(1e9)).rejects.toThrow('the limit is 50000');
});
