import { batch } from '@preact/signals';
import { boundsSize } from '../../core/bounds.js';
import { withDescendants } from '../../core/descendants.js';
import { ORIGIN, subtract, type Vec2 } from '../../core/vectors.js';
import { viewAngles } from '../../core/view-angles.js';
import { evenTimes } from '../../look/camera/framing-samples.js';
import { orbitAxes } from '../../look/camera/view-directions.js';
import { anchorOf, cameraIn, type ViewCell } from './cells.js';
import { boundsIn, framingOf } from './extents.js';
import type { OpenInput, Split } from './open-input.js';
import type { OrbitCamera } from './orbit-camera.js';
import { type CameraControl, DIRECTED, type SplitPane } from './split-pane.js';

const TRANSITION_MS = 260;
/** The whole motion is sampled at this many times when a named view is framed. */
const MOTION_SAMPLES = 9;
/** A named view shows the whole motion, unless that is this many times as large as the model. */
const MAX_MOTION_SIZE = 3;
/** The panes after the first start with these views. */
const SPLIT_VIEWS = ['front', 'top', 'right'];

/** Gives the camera to the user. `camera` is in the world. */
export function setCamera({ input, pane }: ViewCell, camera: OrbitCamera): void {
  batch(() => {
    pane.transition.value = undefined;
    const target = subtract(camera.target, anchorOf(input, pane));
    pane.control.value = { kind: 'free', camera: { ...camera, target } };
  });
}

/** Faces the way that a name or `AZIMUTH:ELEVATION` says. */
export function turnTo(input: OpenInput, pane: SplitPane, view: string): void {
  const angles = viewAngles(view) ?? [0, 0];
  const axes = orbitAxes(angles, input.animation.value.model.up);
  const { from, to } = input.span.value;
  const now = input.partsAt(input.time.value);
  const times = evenTimes(from, to, MOTION_SAMPLES);
  const sampled = input.animation.value.timeIsReal && pane.follows.value === undefined ? times : [];
  const present = framingOf(now, axes);
  const action = framingOf(new Set([...now, ...sampled.flatMap((time) => input.partsAt(time))]), axes);
  // The model's true size counts, since a rod that is seen end on looks too small.
  const travels =
    action && present && Math.max(...action.extent) > MAX_MOTION_SIZE * Math.max(...boundsSize(boundsIn(now)));
  frame(input, pane, angles, travels ? present : action);
}

/** Shows this many panes. A new pane gets a standard view, unless the user has set its camera before. */
export function splitInto(input: OpenInput, split: Split): void {
  const { panes, activePane } = input;
  batch(() => {
    for (let i = input.split.value; i < split; i++) {
      if (panes[i].control.value.kind === 'directed')
        turnTo(input, panes[i], input.options.value.view?.[i] ?? SPLIT_VIEWS[i - 1]);
    }
    input.split.value = split;
    if (panes.indexOf(activePane.value) >= split) activePane.value = panes[0];
  });
}

/** Fills the pane with the selection, or with all that is visible. */
export function fit(cell: ViewCell): void {
  const { input, pane } = cell;
  const { model } = input.animation.value;
  const { angles } = cameraIn(cell);
  const axes = orbitAxes(angles, model.up);
  const parts = input.partsAt(input.time.value);
  const selected = withDescendants(model, input.parts.selected.value);
  const chosen = parts.filter(({ part }) => selected.has(part.id));
  frame(input, pane, angles, framingOf(chosen, axes) ?? framingOf(parts, axes));
}

function frame(input: OpenInput, pane: SplitPane, angles: Vec2, framing: ReturnType<typeof framingOf>): void {
  const { target, extent } = framing ?? { target: ORIGIN, extent: [1, 1] };
  pane.control.value = { kind: 'fitted', angles, target: subtract(target, anchorOf(input, pane)), extent };
}

const controlsBeforeExploding = new WeakMap<CameraControl, CameraControl>();

/** Explodes the parts and zooms out to show them; or assembles them, and restores the camera if it is untouched. */
export function toggleExplode(cell: ViewCell): void {
  const { input, pane } = cell;
  const before = pane.control.value;
  if (input.explode.value !== undefined) {
    input.explode.value = undefined;
    pane.control.value = controlsBeforeExploding.get(before) ?? before;
    return;
  }
  const { angles } = cameraIn(cell);
  input.explode.value = 1;
  const axes = orbitAxes(angles, input.animation.value.model.up);
  frame(input, pane, angles, framingOf(input.partsAt(input.time.value), axes));
  controlsBeforeExploding.set(pane.control.value, before);
}

/** Keeps a part in the middle; or, with none, stays where the camera now is. */
export function follow(cell: ViewCell, part: string | undefined): void {
  const camera = cameraIn(cell);
  cell.pane.follows.value = part;
  setCamera(cell, part === undefined ? camera : { ...camera, target: anchorOf(cell.input, cell.pane) });
}

/** Hands the camera back to the animation. */
export function release({ pane }: ViewCell): void {
  pane.control.value = DIRECTED;
  pane.follows.value = undefined;
}

/** Makes a change of camera, and animates it so that the user can follow it. */
export function withTransition(cell: ViewCell, change: () => void): void {
  const { transition } = cell.pane;
  const from = cameraIn(cell);
  const isMotionReduced = matchMedia('(prefers-reduced-motion: reduce)').matches;
  batch(() => {
    transition.value = undefined;
    change();
    transition.value = isMotionReduced ? undefined : { from, amount: 0 };
  });
  const start = performance.now();
  const advance = (): void => {
    if (transition.value?.from !== from) return;
    const share = (performance.now() - start) / TRANSITION_MS;
    transition.value = share < 1 ? { from, amount: share * share * (3 - 2 * share) } : undefined;
    requestAnimationFrame(advance);
  };
  requestAnimationFrame(advance);
}
