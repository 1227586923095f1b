import { type Bounds, boundsCentre, boundsSize, EMPTY_BOUNDS, grow, pointBounds, unite } from '../../core/bounds.js';
import { getOrInsert } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { NO_ROTATION } from '../../core/pose.js';
import {
  add,
  clamp,
  distance,
  ORIGIN,
  type Quat,
  scale,
  type UpAxis,
  type Vec2,
  type Vec3,
} from '../../core/vectors.js';
import { inLensAxes } from '../../look/camera/lens.js';
import type { Axes } from '../../look/camera/view-directions.js';
import type { RestingBody } from '../actors.js';
import { shifted } from '../box-sweep.js';
import { isTilt, waypoints } from '../paths.js';
import type { DisplacedBody, StepLayout } from '../steps/step-layout.js';
import { axesForUp, turnedAxes, turnFor } from './turned-view.js';

/** What a still camera shows: its azimuth and elevation, the point in the middle, and the size that must fit. */
export interface StepFraming {
  readonly angles: Vec2;
  /** The angles are measured after this turn, which shows the work as it lies on the bench. */
  readonly turn: Quat;
  readonly target: Vec3;
  readonly extent: Vec2;
}

/** Framings are compared for a picture of this width over height. Other shapes still show all that is framed. */
const ASPECT = 1.9;
/** A moving part should span at least this fraction of the picture's height. */
const MIN_PART_SHARE = 0.11;
/** A close-up is between these two multiples of the height that the moving parts and their paths need. */
const MIN_ROOM = 1.2;
const MAX_ROOM = 2.4;
/** Steps share a framing if none is shown smaller than it would be alone by more than this factor. */
const MAX_SHARING_LOSS = 1.4;

/** The height of picture that an extent needs. */
export const heightFor = ([width, height]: readonly number[]): number => Math.max(width / ASPECT, height);

/** A manual frames the same bodies from the same side in many steps. */
const boxesOf = memoize((_: RestingBody) => new Map<string, Bounds>());

/** The box round these bodies along a camera's right, up and back. */
export function viewBox(shown: readonly DisplacedBody[], axes: Axes): Bounds {
  const key = `${axes.right} ${axes.back}`;
  let box = EMPTY_BOUNDS;
  for (const { body, shift } of shown) {
    const own = getOrInsert(boxesOf(body), key, () =>
      pointBounds(body.outline.flatMap((point) => inLensAxes(axes, point))),
    );
    box = unite(box, shifted(own, inLensAxes(axes, shift)));
  }
  return box;
}

export function framingOf(box: Bounds, angles: Vec2, upAxis: UpAxis, turn = NO_ROTATION): StepFraming {
  const { right, up, back } = turnedAxes(angles, upAxis, turn);
  const [x, y, z] = boundsCentre(box);
  const [width, height] = boundsSize(box);
  return { angles, turn, target: add(add(scale(right, x), scale(up, y)), scale(back, z)), extent: [width, height] };
}

/** The framing that suits one step alone. */
export const frameStep = (layout: StepLayout, angles: Vec2, up: UpAxis): StepFraming =>
  framingOf(wantedBox(layout, axesForUp(angles, up, layout.up)), angles, up, turnFor(layout.up, up));

/** A framing for each step of a video. Steps on one bench that share a camera get the same object. */
export function frameSteps(layouts: readonly StepLayout[], angles: readonly Vec2[], up: UpAxis): StepFraming[] {
  const boxes = layouts.map((layout, i) => wantedBox(layout, axesForUp(angles[i], up, layout.up)));
  const groups: { angles: Vec2; up: Vec3; box: Bounds; tightest: number; count: number }[] = [];
  for (const [i, layout] of layouts.entries()) {
    const box = boxes[i];
    // A base part may be shown as small as the next step needs, so that the camera does not move at once.
    const height = Math.max(
      heightFor(boundsSize(box)),
      isBase(layout) ? heightFor(boundsSize(boxes[i + 1] ?? box)) : 0,
    );
    const last = groups.at(-1);
    const wanted = { angles: angles[i], up: layout.up, box, tightest: height };
    if (last && layout.moves.length === 0) {
      last.count++;
    } else if (
      last &&
      layout.step.within === layouts[i - 1].step.within &&
      distance(last.up, layout.up) === 0 &&
      canShare(last, wanted)
    ) {
      last.box = unite(last.box, box);
      last.tightest = Math.min(last.tightest, height);
      last.count++;
    } else {
      groups.push({ ...wanted, count: 1 });
    }
  }
  return groups.flatMap((group) =>
    new Array<StepFraming>(group.count).fill(framingOf(group.box, group.angles, up, turnFor(group.up, up))),
  );
}

const isBase = ({ moves }: StepLayout): boolean => moves.length > 0 && moves.every((move) => move.path.length === 0);

type Wanted = { readonly angles: Vec2; readonly box: Bounds; readonly tightest: number };

function canShare(a: Wanted, b: Wanted): boolean {
  const sameSide = a.angles.every((angle, i) => angle === b.angles[i]);
  return sameSide && heightFor(boundsSize(unite(a.box, b.box))) <= MAX_SHARING_LOSS * Math.min(a.tightest, b.tightest);
}

/** All of the assembly where the moving parts stay large enough in it, and else as much round them as does. */
function wantedBox({ moves, shift, joined }: StepLayout, axes: Axes): Bounds {
  const along = moves.flatMap(({ bodies, path }) =>
    bodies.flatMap((moving) => {
      // A part that tilts reaches further than its centre's track shows, so each point of its outline is followed.
      const isTilted = path.some(isTilt);
      const pieces = isTilted ? moving.outline.map((point) => ({ ...moving, outline: [point] })) : [moving];
      return pieces.flatMap((body) =>
        waypoints(path, isTilted ? body.outline[0] : boundsCentre(body.bounds)).map((point) => ({
          body,
          shift: add(shift, point),
        })),
      );
    }),
  );
  const action = viewBox(along, axes);
  const whole = unite(action, viewBox(joined, axes));
  const spans = moves.map(({ bodies }) => {
    const atRest = bodies.map((body) => ({ body, shift: ORIGIN }));
    const [width, height] = boundsSize(viewBox(atRest, axes));
    return Math.max(width, height);
  });
  const actionHeight = heightFor(boundsSize(action));
  const tallest = Math.min(...spans) / MIN_PART_SHARE;
  const height = clamp(tallest, MIN_ROOM * actionHeight, MAX_ROOM * actionHeight);
  // A picture that is nearly whole would only look clipped.
  if (Math.max(tallest, MAX_SHARING_LOSS * height) >= heightFor(boundsSize(whole))) return whole;
  return windowOnto(whole, action, [ASPECT * height, height]);
}

/** A box of this size round `action`, slid so that it wastes as little as it can outside `whole`. */
export function windowOnto(whole: Bounds, action: Bounds, size: Vec2): Bounds {
  const room = grow(whole, scale(boundsSize(action), (MIN_ROOM - 1) / 2));
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const half = Math.min(size[axis], boundsSize(room)[axis]) / 2;
    const middle = clamp(boundsCentre(action)[axis], room.min[axis] + half, room.max[axis] - half);
    return [middle - half, middle + half];
  });
  return { min: [left, bottom, action.min[2]], max: [right, top, action.max[2]] };
}
