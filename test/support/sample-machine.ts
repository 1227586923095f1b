import { type Animation, makeAnimation } from '../../src/core/animation.js';
import { makeKeys, poseValues } from '../../src/core/keys.js';
import type { Part } from '../../src/core/model.js';
import { rotationAbout, translation } from '../../src/core/pose.js';
import type { Color, Vec3 } from '../../src/core/vectors.js';

export const MACHINE_COLORS = {
  base: [0, 0, 1],
  arm: [1, 0, 0],
  ball: [0, 1, 0],
  'pin-1': [1, 1, 0],
  'pin-2': [1, 1, 0],
  'pin-3': [1, 1, 0],
} satisfies Record<string, Color>;

function solid(
  id: keyof typeof MACHINE_COLORS,
  parent: string | undefined,
  template: string,
  size: Vec3,
  at: Vec3,
): Part {
  const shapes = [{ id: template, type: 'template', template, size, color: MACHINE_COLORS[id] }] as const;
  return { id, name: id.replace(/-\d$/, ''), parent, pose: translation(at), shapes };
}

const times = Array.from({ length: 1001 }, (_, i) => i / 500);

/**
 * Two seconds of a red arm that turns a quarter turn about z on a blue base, with a green ball at its tip.
 * Three yellow pins stand in a group of their own, and the third appears after a second.
 */
export function sampleMachine(rest: Partial<Animation> = {}): Animation {
  const parts = [
    solid('base', undefined, 'box', [2, 2, 0.4], [-1, 0, 0]),
    solid('arm', 'base', 'box', [1.2, 0.3, 0.3], [1, 0, 0.4]),
    solid('ball', 'arm', 'sphere', [0.6, 0.6, 0.6], [1.2, 0, 0]),
    { id: 'pins', name: 'pins', pose: translation([-1.7, 0, 0]), shapes: [] },
    solid('pin-1', 'pins', 'cylinder', [0.6, 0.3, 0.3], [0, -0.7, 0]),
    solid('pin-2', 'pins', 'cylinder', [0.6, 0.3, 0.3], [0, 0, 0]),
    solid('pin-3', 'pins', 'cylinder', [0.6, 0.3, 0.3], [0, 0.7, 0]),
  ];
  const angleAt = (time: number) => (Math.PI / 4) * (1 - Math.cos((Math.PI * time) / 2));
  const armAt = (time: number) =>
    poseValues({ position: [1, 0, 0.4], rotation: rotationAbout([0, 0, 1], angleAt(time)) });
  const curve = (valueAt: (time: number) => number | number[]) => makeKeys(times.map((time) => [time, valueAt(time)]));
  return makeAnimation(
    { name: 'machine', up: 'z', parts },
    {
      end: 2,
      timeIsReal: true,
      colorsHaveMeaning: true,
      tracks: [
        { part: 'arm', channel: 'pose', keys: curve(armAt) },
        {
          part: 'pin-3',
          channel: 'visible',
          keys: makeKeys(
            [
              [0, 0],
              [1, 1],
            ],
            true,
          ),
        },
      ],
      signals: [
        { name: 'arm.angle', unit: 'rad', displayUnit: 'deg', keys: curve(angleAt) },
        { name: 'motor.power', unit: 'W', description: 'Taken from the mains', keys: curve((time) => 100 * time) },
        { name: 'secret.margin', keys: curve(() => 0.123456) },
      ],
      steps: [
        { title: 'Swing the arm', parts: ['arm'], start: 0, end: 0.25 },
        { title: 'Fit the last pin', parts: ['pin-3'], start: 1, end: 1.25 },
      ],
      markers: [{ time: 1.5, label: 'Brake on' }],
      explodeOffsets: [{ part: 'ball', offset: [0, 0, 1] }],
      ...rest,
    },
  );
}
