import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { check } from '../../../src/node/jobs/check.js';
import { type LoadOptions, load } from '../../../src/node/jobs/load.js';
import { scratchFolder } from '../../support/run.js';
import { box, inertial, joint, link, matrixAt, signalAt, urdf, urdfFile, withLog } from './support.js';

const shapesOf = async (path: string, options: LoadOptions = {}) => {
  const { model } = await load(path, { motion: 'none', ...options });
  return Object.fromEntries(model.parts.map(({ id, shapes }) => [id, shapes]));
};

describe('links with only a collision shape', () => {
  const data = join(scratchFolder({ 'log.csv': 't,push\n0,0\n1,1' }), 'log.csv');
  const ram = (name: string, collision: string, parent: string) =>
    urdfFile(
      link('base', box('visual', '2 0.2 0.1', '0.5 0 -0.16')),
      link('ram', box('visual', '0.2 0.2 0.2')),
      link('lip', box('visual', '0.1 0.1 0.1', '0.6 0.2 0')),
      link(name, collision),
      joint('push', 'prismatic', 'base', 'ram', '<limit lower="0" upper="1"/>'),
      joint('a', 'fixed', 'base', 'lip'),
      joint('b', 'fixed', parent, name),
    );

  it('are hidden, and solid for a check', async () => {
    const path = ram('fence', box('collision', '0.05 0.5 0.5', '0.8 0 0'), 'base');
    expect((await shapesOf(path)).fence).toMatchObject([{ hidden: true, collisionOnly: true }]);
    expect((await check(path, { data })).collisions.map(({ parts }) => parts)).toEqual([['ram', 'fence']]);
  });

  it.each([
    ['margin', box('collision', '0.4 0.4 0.4')],
    ['ram_sc', box('collision', '0.1 0.5 0.1')],
  ])('are no obstacle where they only wrap a drawn link, as %s does', async (name, collision) => {
    expect((await check(ram(name, collision, 'ram'), { data })).collisions).toEqual([]);
  });

  it.each([
    ['<body name="fence"><geom type="box" size=".02 .2 .2" pos=".8 0 0" group="3"/></body>', 'fence'],
    ['<geom type="box" size=".02 .2 .2" pos=".8 0 0" rgba="1 1 1 0"/><geom size=".1" pos="0 2 0"/>', 'world'],
  ])('are solid in MJCF too: %s', async (fence, id) => {
    const body = '<body name="ram"><joint name="push" type="slide" axis="1 0 0"/><geom size=".1"/></body>';
    const path = join(scratchFolder({ 'm.xml': `<mujoco><worldbody>${fence}${body}</worldbody></mujoco>` }), 'm.xml');
    expect((await check(path, { data })).collisions.map(({ parts }) => parts)).toEqual([[id, 'ram']]);
  });
});

describe('mesh files', () => {
  const WEDGE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n';
  const mesh = (file: string) => `<visual><geometry><mesh filename="${file}"/></geometry></visual>`;
  const robot = (first: string, second: string, files: Record<string, string> = {}) => {
    const text = urdf(
      link('a', mesh(first)),
      link('b', mesh(second)),
      link('c', box('visual', '1 1 1', '-9 0 0')),
      joint('ab', 'fixed', 'a', 'b', '<origin xyz="5 0 0"/>'),
      joint('ac', 'fixed', 'a', 'c'),
    );
    const own = { 'ws/rover/urdf/r.urdf': text, 'ws/rover/meshes/hub.obj': WEDGE, 'ws/rover/meshes/top.obj': WEDGE };
    return join(scratchFolder({ ...own, ...files }), 'ws/rover/urdf/r.urdf');
  };
  const manifest = (name: string) => ({ 'ws/rover/package.xml': `<package><name>${name}</name></package>` });

  it.each([
    ['missing', {}, /cannot find \.\.\/meshes\/lid\.stl/],
    ['damaged', { 'ws/rover/meshes/lid.stl': 'not a mesh' }, /the mesh of b cannot be read/],
  ])('that are %s leave a picture, but no verdict', async (_, files, message) => {
    const path = robot('../meshes/hub.obj', '../meshes/lid.stl', files);
    expect((await load(path)).warnings).toEqual([
      expect.stringMatching(message),
      expect.stringMatching(/loose layout/),
    ]);
    await expect(check(path)).rejects.toThrow(message);
    expect((await check(path, { hide: ['b'] })).ok).toBe(true);
  });

  it('are needed for a verdict: a skeleton is not checked', async () => {
    await expect(check(urdfFile(link('a'), link('b'), joint('j', 'fixed', 'a', 'b')))).rejects.toThrow(/skeleton/);
  });

  it.each<[string, string, number[], Record<string, string>?]>([
    ['package://rover/meshes/hub.obj', 'package://mast/meshes/hub.obj', [1, 0]],
    ['package://rover/meshes/top.obj', 'package://mast/meshes/hub.obj', [1, 0]],
    ['../meshes/top.obj', 'package://mast/meshes/hub.obj', [1, 0], manifest('rover')],
    ['package://old/meshes/hub.obj', 'package://mast/meshes/hub.obj', [0, 0]],
    ['package://old/meshes/hub.obj', 'package://mast/meshes/hub.obj', [1, 0], manifest('old')],
    ['/home/x/rover/meshes/hub.obj', '/home/x/mast/meshes/hub.obj', [1, 0]],
    ['../meshes/top.obj', 'package://mast/parts/a.obj', [1, 0], { 'ws/mast_2/parts/a.obj': WEDGE }],
    ['package://old/meshes/hub.obj', 'package://old/meshes/top.obj', [1, 1]],
    ['package://rover/meshes/hub.obj', '/home/x/rover/meshes/hub.obj', [1, 1]],
    ['../meshes/top.obj', 'package://mast/parts/a.obj', [1, 1], { 'ws/mast-1.2/parts/a.obj': WEDGE }],
  ])('%s and %s give %j shapes', async (first, second, counts, files) => {
    const { a, b } = await shapesOf(robot(first, second, files));
    expect([a.length, b.length]).toEqual(counts);
  });

  it('are not taken from the folder that is given for another package', async () => {
    const rover = scratchFolder({ 'parts/a.obj': WEDGE });
    const { b } = await shapesOf(robot('../meshes/top.obj', 'package://mast/parts/a.obj'), { library: { rover } });
    expect(b).toEqual([]);
  });

  it('are named where they lie far from the model, and must be meshes', async () => {
    const far = scratchFolder({ 'private.obj': WEDGE, 'notes.txt': WEDGE });
    const { model, warnings } = await load(robot(join(far, 'private.obj'), join(far, 'notes.txt')));
    expect(warnings[0]).toMatch(/outside its own folders: .*private\.obj/);
    expect(model.parts[1].shapes).toEqual([]);
  });
});

it('plays a chain of 3,000 links in which each joint mimics the next', async () => {
  const count = 3000;
  const links = Array.from({ length: count }, (_, i) => {
    const mimic = i < count - 1 ? `<mimic joint="j${i + 1}"/>` : '';
    const slide = `<axis xyz="0 0 1"/><limit lower="0" upper="1"/>${mimic}`;
    return (
      link(`l${i + 1}`, box('visual', '1 1 1') + inertial(1)) + joint(`j${i}`, 'prismatic', `l${i}`, `l${i + 1}`, slide)
    );
  });
  const animation = await withLog(urdfFile(link('l0'), ...links), `t,j${count - 1}\n0,0\n1,0.5`, {
    signal: ['j0.torque'],
  });
  expect(matrixAt(animation, `l${count}`, 1)[14]).toBeCloseTo(count / 2, 6);
  expect(signalAt(animation, 'j0.torque', 1)).toBeCloseTo(9.81 * count, 6);
});
