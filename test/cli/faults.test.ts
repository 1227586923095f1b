import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { animengineAlone, CLI, scratchFolder } from '../support/run.js';
import { projectFile } from '../support/shared.js';

const step = readFileSync(projectFile('examples/gearbox.step'));
const TETRAHEDRON = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n';
const FILES = {
  'out.mp4': 'the earlier video',
  'empty.step': '',
  'cut.step': step.subarray(0, step.length / 2),
  'really-step.glb': step.subarray(0, 5000),
  'really-obj.step': TETRAHEDRON,
  'notes.docx': 'words',
  'part.obj': TETRAHEDRON,
};

describe('bad input exits 2 with the cause, and changes no file', () => {
  it.each([
    [['part.ojb'], /part\.ojb: there is no such file.*\nDid you mean "part\.obj"/],
    [['empty.step'], /empty\.step: the file is empty/],
    [['cut.step'], /cut\.step.*(cut short|truncated|ends)/],
    [['really-step.glb'], /really-step\.glb.*STEP/],
    [['really-obj.step'], /really-obj\.step.*OBJ/],
    [['notes.docx'], /cannot read \.docx files/],
    [['part.obj', '-o', 'out.avi'], /cannot write \.avi files/],
    [['part.obj', '--fps', 'many'], /--fps must be a number above 0/],
    [['part.obj', '--motion', 'recorded'], /has no motion of its own/],
    [['part.obj', '--sise', '1'], /Did you mean --size/],
  ])('%j', async (args, message) => {
    const cwd = scratchFolder(FILES);
    const { code, stderr } = await animengineAlone(['render', ...args, '-o', 'out.mp4'], { cwd });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(code).toBe(2);
    expect(readdirSync(cwd).sort()).toEqual(Object.keys(FILES).sort());
    expect(readFileSync(join(cwd, 'out.mp4'), 'utf8')).toBe(FILES['out.mp4']);
  });
});

it.skipIf(process.platform === 'win32')('Ctrl-C leaves the earlier video and no other file', async () => {
  const cwd = scratchFolder({ 'part.obj': TETRAHEDRON, 'out.mp4': 'the earlier video' });
  const child = spawn(process.execPath, [CLI, 'render', 'part.obj', '-o', 'out.mp4', '--duration', '600'], {
    cwd,
    stdio: 'ignore',
  });
  const ended = once(child, 'exit');
  try {
    await vi.waitUntil(() => readdirSync(cwd).length > 2, { timeout: 120_000 });
  } finally {
    child.kill('SIGINT');
  }
  const [code, signal] = await ended;
  expect(code === 130 || signal === 'SIGINT').toBe(true);
  expect(readdirSync(cwd).sort()).toEqual(['out.mp4', 'part.obj']);
  expect(readFileSync(join(cwd, 'out.mp4'), 'utf8')).toBe('the earlier video');
});

it('ends by itself once it has written a video, a page and a drawing', async () => {
  const cwd = scratchFolder({ 'part.obj': TETRAHEDRON });
  const outputs = ['a.html', 'a.mp4', 'a.pdf'];
  const options = ['--size', '64x64', '--duration', '0.2', ...outputs.flatMap((name) => ['-o', name])];
  expect((await animengineAlone(['render', 'part.obj', ...options], { cwd })).code).toBe(0);
  expect(readdirSync(cwd).sort()).toEqual([...outputs, 'part.obj']);
});

it('says nothing when the reader of its output has gone', async () => {
  const cwd = scratchFolder({ 'part.obj': TETRAHEDRON });
  const child = spawn(process.execPath, [CLI, 'inspect', 'part.obj', '--unit', 'mm', '--json'], { cwd });
  child.stdout.destroy();
  const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([errors.join(''), code]).toEqual(['', 0]);
});
