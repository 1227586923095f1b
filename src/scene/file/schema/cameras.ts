import { z } from 'zod';
import { DEFAULT_VIEW, VIEW_NAMES } from '../../../core/view-angles.js';
import { changing, changingColor, changingDirection, changingScalar, changingVector, scalar } from './values.js';

export const CAMERA = z
  .strictObject({
    view: z
      .string()
      .optional()
      .describe(`${VIEW_NAMES.join(', ')}; by default ${DEFAULT_VIEW}`),
    azimuth: changingScalar('rad', 'from the front toward the right; overrides `view`').optional(),
    elevation: changingScalar('rad', 'overrides `view`').optional(),
    target: changingVector(
      'm',
      'the point in the middle of the picture; by default the middle of the motion',
    ).optional(),
    follow: z
      .string()
      .optional()
      .describe("a part to follow; `target` is then in its frame, by default at its origin or its particles' centre"),
    extent: changing('m', 'the size of the area in view: one length, or width and height').optional(),
    fieldOfView: changingScalar('rad', 'the vertical angle; it makes the camera a perspective one').optional(),
    position: changingVector('m', 'the eye of a perspective camera, in place of view and extent').optional(),
    ride: z.string().optional().describe('a part that carries the camera; `position` and `up` are then in its frame'),
    up: changingDirection("by default the scene's").optional(),
  })
  .meta({ id: 'camera' });

export const CUT = z
  .strictObject({ start: scalar('s'), camera: z.string().describe('the camera to use from then on') })
  .meta({ id: 'cut' });

export const LIGHT = z
  .strictObject({
    direction: changingDirection('toward the light'),
    color: changingColor('by default white').optional(),
    intensity: changingScalar('', 'by default 1').optional(),
  })
  .meta({ id: 'light' });
