import { z } from 'zod';
import type { Gap } from '../../../core/gaps.js';
import { DEGREE } from '../../../core/numbers.js';
import { IDENTITY_POSE } from '../../../core/pose.js';
import { ORIGIN } from '../../../core/vectors.js';
import { PIECE_DIRECTIONS, PIECE_REFERENCES, ROBOT_DIRECTIONS } from '../../../rebuild/path-keys.js';
import { ORDERS, type RebuildSettings, type RobotSettings } from '../../../rebuild/settings.js';
import type { SceneBuilder } from '../builder.js';
import type { Field } from '../field.js';
import { openPlaced } from '../parts/open-placed.js';
import { declarePlacedInput } from '../parts/placed-input.js';
import type { PartUse } from '../parts/schema.js';
import { color, fileUnit, options, scalar, vector } from '../schema/values.js';
import { makeSection } from './section.js';

const KEY = {
  name: z.string().optional().describe('a standard name changes that key; any other, or none, adds a key'),
  time: scalar('', "from 0 to 1, over one piece's turn").optional(),
  length: scalar('m', 'how far `along`; by default as far as clearance needs').optional(),
  offset: vector('m', "added to the position, in the file's axes").optional(),
};

const PIECE_KEY = z
  .strictObject({
    ...KEY,
    reference: z.enum(PIECE_REFERENCES).optional().describe('the position to start from'),
    along: z.enum(PIECE_DIRECTIONS).optional().describe("the pickup or dock face's normal, the way out, or up"),
    orientation: z.enum(PIECE_REFERENCES).optional(),
  })
  .meta({ id: 'piece-key' });

const ROBOT_KEY = z
  .strictObject({
    ...KEY,
    reference: z.string().optional().describe('`retracted`, `previous`, or the name of a piece key'),
    along: z.enum(ROBOT_DIRECTIONS).optional().describe("the held face's normal, the way out, or up"),
  })
  .meta({ id: 'robot-key' });

const ROBOT = z
  .strictObject({
    base: vector('m', 'where it stands on the ground').optional(),
    retracted: vector('m', 'where its cup waits').optional(),
    file: z.string().optional().describe('a URDF arm to use in place of the standard one; it is scaled to reach'),
  })
  .meta({ id: 'rebuilding-robot' });

const REBUILD = z
  .strictObject({
    file: z.string().describe('the object to fracture'),
    unit: fileUnit,
    options: options('input options for that file, such as `up`').optional(),
    pieces: scalar('', 'by default 45').optional(),
    impact: vector('m', 'pieces are smaller near this point').optional(),
    color: color("of the object's own surface").optional(),
    innerColor: color('of the broken faces').optional(),
    layout: z
      .array(vector('m'))
      .optional()
      .describe('where the pieces lie, in the order of assembly; by default on a grid'),
    order: z.enum(ORDERS).optional().describe('by default `layers`'),
    pickupAngle: scalar('rad', 'how far the tool may lean to pick up; by default 55 deg').optional(),
    dockAngle: scalar('rad', 'how far it may lean to dock; by default 84 deg').optional(),
    secondsPerPiece: scalar('s', 'the time that the keys are shares of; by default 2.4 s').optional(),
    pieceKeys: z.array(PIECE_KEY).optional(),
    robotKeys: z.array(ROBOT_KEY).optional(),
    robots: z.array(ROBOT).max(2).optional().describe('the one that picks up, then the one that takes over'),
  })
  .meta({ id: 'rebuild' });

type RebuildField = Field<z.input<typeof REBUILD>>;

/** A tool that lies level and sideways locks the wrist. */
const LEAN = { min: 0.05, max: 85 * DEGREE };

export const rebuildSection = makeSection({
  fields: { rebuild: REBUILD.optional().describe('an object to fracture, and two robots that put it together again') },
  async declare(root, scene) {
    const field = root.at('rebuild') as RebuildField;
    const { animation } = await openPlaced(field.at('file'), field, scene);
    const robotGaps: Gap[] = [];
    const settings = await readSettings(field, scene, robotGaps);
    scene.isInPieces = true;
    const { animateRebuild } = await import('../../../rebuild/rebuild.js');
    const rebuilt = await animateRebuild(animation.model, settings, scene.context).catch((error: unknown) => {
      throw field.claim(error);
    });
    const gaps = [...animation.gaps, ...robotGaps];
    const placement = {
      id: 'rebuild',
      field: field.with<PartUse>({ file: field.value.file }),
      values: scene.values,
      mentions: () => true,
    };
    return declarePlacedInput({ ...placement, source: { animation: { ...rebuilt, gaps } } }, scene);
  },
  compile(root, scene, addInput) {
    scene.addPart({ id: 'rebuild', name: 'rebuild', pose: IDENTITY_POSE, shapes: [] }, root.at('rebuild'));
    addInput();
  },
});

/** Adds what the robots' files lack to `gaps`. */
async function readSettings(field: RebuildField, scene: SceneBuilder, gaps: Gap[]): Promise<RebuildSettings> {
  const { values, context } = scene;
  const pieces = values.number(field.get('pieces'), '', { whole: true, min: 2 });
  /** A key's words as written, and its numbers worked out. What is not written stays unset, to keep the standard key's. */
  const readKey = <Key extends z.input<z.ZodObject<typeof KEY>>>(
    key: Field<Key>,
  ): Omit<Key, 'time' | 'length' | 'offset'> => {
    const own: Field<z.input<z.ZodObject<typeof KEY>>> = key.with(key.value);
    const time = values.number(own.get('time'), '', { min: 0.001, max: 1 });
    const numbers = {
      time,
      length: values.number(own.get('length'), 'm'),
      offset: values.vector(own.get('offset'), 'm'),
    };
    return { ...key.value, ...Object.fromEntries(Object.entries(numbers).filter(([, value]) => value !== undefined)) };
  };
  const robots: RobotSettings[] = [];
  for (const robot of field.get('robots')?.items() ?? []) {
    const file = robot.get('file');
    const arm = file && (await openPlaced(file, undefined, scene)).animation;
    gaps.push(...(arm?.gaps ?? []).map((gap) => ({ ...gap, parts: undefined })));
    robots.push({
      base: values.vector(robot.get('base'), 'm'),
      retracted: values.vector(robot.get('retracted'), 'm'),
      model: arm?.model,
    });
  }
  return {
    pieces: context.options.pieces ?? pieces,
    seed: values.seedFor(field),
    impact: context.options.impact ?? values.vector(field.get('impact'), 'm'),
    color: values.color(field.get('color')),
    innerColor: values.color(field.get('innerColor')),
    layout: field
      .get('layout')
      ?.items()
      .map((point) => values.vector(point, 'm') ?? ORIGIN),
    order: field.get('order')?.value,
    pickupAngle: values.number(field.get('pickupAngle'), 'rad', LEAN),
    dockAngle: values.number(field.get('dockAngle'), 'rad', LEAN),
    secondsPerPiece: values.number(field.get('secondsPerPiece'), 's', { min: 0.1, max: 60 }),
    pieceKeys: field.get('pieceKeys')?.items().map(readKey),
    robotKeys: field.get('robotKeys')?.items().map(readKey),
    robots,
  };
}
