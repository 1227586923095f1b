import { median } from '../../core/numbers.js';
import { pointOn } from '../axis.js';
import type { Recogniser } from './evidence.js';
import type { Features } from './features.js';
import { withToothings } from './gear.js';
import { fitHelixAxis } from './helix-axis.js';
import { isTurned, type Profile, profileAbout, roundAxes } from './profile.js';
import { twist } from './sections.js';

/** A worm is at most this many diameters long in its thread, and that is at least this fraction of its diameter deep. */
const MAX_WORM_LENGTH = 4;
const MIN_WORM_DEPTH = 0.12;
/** At least this fraction of a worm's vertices lie on its crest. */
const CREST_SHARE = 0.2;

/** A short thread that is as deep as a gear's teeth. A screw's is about 0.6 of its pitch deep, and a worm's 0.7. */
export const worm: Recogniser = ({ shape, profile, named }) => {
  if (!profile || (named && named !== 'gear')) return undefined;
  const { axis, length, radius } = profile.view;
  // With no bore or shank to give the axis, that of inertia stands for it. A single thread makes that one lean.
  const mayLean = !roundAxes(shape).includes(axis) && length > radius && !isTurned(profile);
  const leaning = () => profileAbout(shape, fitHelixAxis(shape, axis, CREST_SHARE));
  return wormIn(profile) ?? (mayLean ? wormIn(leaning()) : undefined);
};

function wormIn({ view, slices }: Profile): Features | undefined {
  const deep = slices.filter(
    ({ outside, coverage }) =>
      coverage === 1 &&
      outside.max > 0.95 * view.radius &&
      outside.max - outside.min > 2 * MIN_WORM_DEPTH * view.radius,
  );
  const width = deep.reduce((sum, { thickness }) => sum + thickness, 0);
  if (deep.length < 3 || width > MAX_WORM_LENGTH * 2 * view.radius) return undefined;
  const { height, section } = deep[deep.length >> 1];
  const rootRadius = median(deep.map(({ outside }) => outside.min));
  const depth = view.radius - rootRadius;
  const isOut = section.outer.map((radius) => +(radius > rootRadius + depth / 2));
  const starts = isOut.filter((out, k) => out > isOut[(k + 1) % isOut.length]).length;
  const step = depth / 5;
  const turn = twist(section.outer, view.sectionAt(height + step, section.outer.length).outer, starts);
  const pitch = (2 * Math.PI * step) / Math.abs(turn) / starts;
  if (starts > 4 || !(depth > 0.64 * pitch && depth < 0.85 * pitch) || width < 2 * pitch) return undefined;
  const axis = {
    point: pointOn(view.axis, (deep[0].height + deep[deep.length - 1].height) / 2),
    direction: view.axis.direction,
  };
  const hand = turn > 0 ? 'right' : 'left';
  return withToothings('gear', [
    {
      form: 'worm',
      teeth: starts,
      pitch,
      module: pitch / Math.PI,
      hand,
      axis,
      width,
      tipRadius: view.radius,
      rootRadius,
    },
  ]);
}
