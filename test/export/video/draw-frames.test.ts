import { createHash } from 'node:crypto';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { planPlayback } from '../../../src/core/playback.js';
import type { Job } from '../../../src/export/output.js';
import { drawFrames } from '../../../src/export/video/draw-frames.js';
import { isWorthWorkers } from '../../../src/export/video/workload.js';
import { prepareFilm } from '../../../src/look/film.js';
import { startSession } from '../../../src/node/session.js';
import { BLOCKS } from './support.js';

afterEach(() => vi.restoreAllMocks());

/** By its clock each frame takes seconds, on one core of two. Frames wait for the workers that have been started. */
async function drawSlowly(workers?: number) {
  let seconds = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => 1000 * ++seconds);
  const session = startSession({});
  const calls: string[] = [];
  const starts: Promise<unknown>[] = [];
  const startWorker = (name: string) => {
    const worker = session.host.startWorker<Record<string, (input: unknown) => unknown>>(name);
    const call: typeof worker.call = (task, ...rest) => {
      const result = worker.call(task, ...rest);
      calls.push(task);
      if (task === 'start') starts.push(result);
      return result;
    };
    return { ...worker, call };
  };
  const host = { ...session.host, cores: 2, cpuSeconds: () => seconds, startWorker };
  const options = { size: [96, 54] as const, fps: 10, text: false, workers };
  const [runs, playback] = [[{ label: '', animation: BLOCKS }], planPlayback(BLOCKS, options)];
  const film = prepareFilm({ runs, playback, options, still: false }, session.warn);
  const job = { playback, runs, options, context: { ...session, host }, film: () => film } as unknown as Job;
  const frames: string[] = [];
  for await (const pixels of drawFrames(job, 'I420')) {
    frames.push(createHash('sha1').update(pixels).digest('hex'));
    await Promise.all(starts);
  }
  return { frames, workers: starts.length, byWorkers: calls.filter((task) => task === 'draw').length };
}

describe('drawing frames', () => {
  it('hands slow frames over to workers midway, and loses or changes none', async () => {
    const alone = await drawSlowly(1);
    expect([alone.frames.length, new Set(alone.frames).size, alone.workers]).toEqual([16, 11, 0]);
    const helped = await drawSlowly();
    expect(helped.frames).toEqual(alone.frames);
    expect(helped.workers).toBe(2);
    expect(helped.byWorkers).toBeGreaterThan(8);
    expect(helped.byWorkers).toBeLessThan(16);
  });

  const slow = { firstFrame: 0.2, frames: 10, drawing: 1, wall: 1, cpu: 1.1 };
  it.each([
    ['cores are idle', slow, 100, 2, true],
    ['the film is nearly done', slow, 10, 2, false],
    ['there is one core', slow, 1000, 1, false],
    ['the encoder fills the cores', { ...slow, cpu: 1.98 }, 100, 2, false],
    ['other programs fill the cores', { ...slow, cpu: 0.4 }, 1000, 2, false],
    ['drawing is a small part of the work', { ...slow, drawing: 0.02 }, 100, 8, false],
    ['each would first repeat a slow first frame', { ...slow, firstFrame: 20 }, 100, 8, false],
  ])('judges the worth of workers where %s', (_, workload, framesLeft, cores, isWorth) => {
    expect(isWorthWorkers(workload, framesLeft, cores)).toBe(isWorth);
  });
});
