import { type Animation, makeAnimation } from '../core/animation.js';
import type { Annotation } from '../core/annotations.js';
import { makeKeys } from '../core/keys.js';
import { composePoses } from '../core/pose.js';
import type { Step } from '../planning/plan.js';
import type { Actor } from './actors.js';
import { cameraThrough } from './camera-path.js';
import { guideLine } from './guides.js';
import { legSpans, type Performance, startPerformance, tracksOf, travelKeys } from './performance.js';
import { reverseAnimation } from './reverse.js';
import { type Slot, scheduleBeats } from './schedule.js';
import { frameBeats } from './shots.js';
import type { Beat } from './staging.js';
import { remarksOn } from './step-wording.js';
import type { Storyboard } from './storyboard.js';

export const GHOST_OPACITY = 0.22;

type Caption = (step: Step, index: number, count: number) => { text: string; note?: string };

/** The machine goes together step by step. */
export function directAssembly(storyboard: Storyboard): Animation {
  return direct(storyboard, (step, i, count) => ({
    text: `Step ${i + 1} of ${count}: ${step.title}`,
    note: remarksOn(step),
  }));
}

/** The assembly played backwards. Notes are about fitting, so they are left out. */
export function directDisassembly(storyboard: Storyboard): Animation {
  const steps = storyboard.plan.steps.filter((step) => step.moves.length > 0);
  const kept = storyboard.beats.flatMap((beat, i) => (beat.moves.length > 0 ? [i] : []));
  const moving = {
    ...storyboard,
    plan: { ...storyboard.plan, steps },
    beats: kept.map((i) => storyboard.beats[i]),
    viewpoints: kept.map((i) => storyboard.viewpoints[i]),
  };
  return reverseAnimation(
    direct(moving, ({ title }, i, count) => ({ text: `Step ${count - i} of ${count}: ${title}` })),
  );
}

function direct({ model, plan, cast, beats, viewpoints, finalShot }: Storyboard, caption: Caption): Animation {
  const shots = frameBeats(
    beats,
    viewpoints.map((viewpoint) => viewpoint.angles),
    model.up,
  );
  const { slots, reveal, end } = scheduleBeats(beats, shots, finalShot);
  const performances = new Map([...cast.values()].map((actor) => [actor, startPerformance(actor)]));
  const ghosts = viewpoints.map((viewpoint) => new Set(viewpoint.ghosts));
  for (const [i, beat] of beats.entries()) perform(beat, slots[i], i === 0, performances);
  for (const performance of performances.values()) addGhosting(performance, ghosts, slots);

  const steps = plan.steps.map(({ title, parts }, i) => ({
    title,
    parts,
    start: slots[i].camera[0],
    end: slots[i].settle[1],
  }));
  const captions = steps.map(
    ({ start, end }, i): Annotation => ({ type: 'caption', start, end, ...caption(plan.steps[i], i, steps.length) }),
  );
  const cameraMoves = [
    ...slots.map((slot, i) => ({ span: slot.camera, to: shots[i] })),
    { span: reveal, to: finalShot },
  ];
  return makeAnimation(model, {
    end,
    tracks: [...performances.values()].flatMap(tracksOf),
    cameras: [cameraThrough(shots[0] ?? finalShot, cameraMoves, model.up)],
    annotations: [...beats.flatMap((beat, i) => guidesOf(beat, slots[i])), ...captions],
    steps,
    flexible: plan.flexible,
  });
}

function perform(
  { moves, bench }: Beat,
  { appear, travel, settle }: Slot,
  isFirst: boolean,
  performances: Map<Actor, Performance>,
): void {
  // The last leg plays first, and each leg from its far end.
  const spans = legSpans(
    [travel[1], travel[0]],
    moves.map((move) => move.path),
  );
  for (const { actors, path, enters } of moves) {
    for (const performance of actors.flatMap((actor) => performances.get(actor) ?? [])) {
      const keys = travelKeys(performance.actor, path, spans).reverse();
      if (keys.length === 0) performance.displacements.push([travel[0], bench]);
      for (const [time, displacement] of keys)
        performance.displacements.push([time, composePoses(bench, displacement)]);
      performance.highlight.push([appear[0], 0], [enters ? appear[0] : appear[1], 1], [settle[0], 1], [settle[1], 0]);
      // The first part is there from the start, so that the first frame is not blank.
      if (!enters || isFirst) continue;
      performance.visible.push([appear[0], 0], [appear[0], 1]);
      performance.opacity.push([appear[0], 0], [appear[1], 1]);
    }
  }
}

/** A part fades as the first step that it hides begins, and comes back as the last one settles. */
function addGhosting({ actor, opacity }: Performance, ghosts: readonly Set<string>[], slots: readonly Slot[]): void {
  for (const [i, { appear, settle }] of slots.entries()) {
    if (!ghosts[i].has(actor.id)) continue;
    if (!ghosts[i - 1]?.has(actor.id)) opacity.push([appear[0], 1], [appear[1], GHOST_OPACITY]);
    if (!ghosts[i + 1]?.has(actor.id)) opacity.push([settle[0], GHOST_OPACITY], [settle[1], 1]);
  }
}

function guidesOf({ moves, bench }: Beat, { appear, settle }: Slot): Annotation[] {
  const opacity = makeKeys([
    [appear[0], 0],
    [appear[1], 1],
    [settle[0], 1],
    [settle[1], 0],
  ]);
  return moves
    .filter(({ actors, path }) => path.length > 0 && actors.length > 0)
    .map(({ actors, path }) => ({ ...guideLine(actors, path, bench), start: appear[0], end: settle[1], opacity }));
}
