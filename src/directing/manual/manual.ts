import type { Animation, ListedPart } from '../../core/animation.js';
import type { Annotation } from '../../core/annotations.js';
import { boundsSize, EMPTY_BOUNDS, pointBounds, unite } from '../../core/bounds.js';
import type { Manual, ManualPart, ManualStep } from '../../core/manual.js';
import { listNames } from '../../core/names.js';
import { invertMatrix, multiplyMatrices, translation } from '../../core/pose.js';
import { sizeText } from '../../core/size-text.js';
import { add, ORIGIN, type UpAxis } from '../../core/vectors.js';
import { orbitAxes } from '../../look/camera/view-directions.js';
import { tidyName } from '../../planning/parts/tidy-name.js';
import type { Plan } from '../../planning/plan.js';
import { bodiesOf, type RestingBody } from '../actors.js';
import { GHOST_OPACITY } from '../assemble.js';
import { frameStep, framingOf, viewBox } from '../camera/framings.js';
import { homeAnglesFor, type StepView } from '../camera/step-views.js';
import { axesForUp } from '../camera/turned-view.js';
import { guideLine } from '../guide-lines.js';
import { totalShift } from '../paths.js';
import type { StepLayout } from '../steps/step-layout.js';
import { describeStep } from '../steps/step-wording.js';
import type { Storyboard } from '../storyboard.js';
import { pointInSight } from '../visibility/visibility.js';
import { type Slide, slideShow } from './slides.js';

/** The instructions for a storyboard: a slide for the cover, each kind of part and each step. */
export function directManual(storyboard: Storyboard, list: readonly ListedPart[], exploded: Animation): Manual {
  const { model, plan, bodyMap, layouts, views, finalFraming } = storyboard;
  const slides: Slide[] = [
    { framing: finalFraming, shown: [...bodyMap.values()].map((body) => ({ body, shift: ORIGIN })) },
  ];
  const addSlide = (slide: Slide): number => slides.push(slide) - 1;

  const parts = list.map((listed, i): ManualPart => {
    const one = bodiesOf(bodyMap, listed.parts.slice(0, listed.parts.length / listed.quantity));
    const shown = one.length > 0 && { slide: addSlide(partSlide(one, model.up)), size: ownSize(one) };
    return { ...listed, number: i + 1, ...shown };
  });
  const partOf = new Map(parts.flatMap((part) => part.parts.map((id) => [id, part])));
  const steps = layouts.map((layout, i): ManualStep => {
    const { title, within, hint, note, tools = [], torque, photo } = layout.step;
    const slide = layout.moves.length > 0 ? addSlide(stepSlide(layout, views[i], partOf, model.up)) : undefined;
    const text = [describeStep(layout.step, layout.up), hint, note].filter((line) => line !== undefined);
    return { title, within, text, items: itemsOf(layout, parts, partOf), tools, torque, photo, slide };
  });
  return {
    title: plan.title ?? (tidyName(model.name) || model.name),
    revision: plan.revision,
    slides: slideShow(model, bodyMap, slides),
    exploded,
    parts,
    tools: [...new Set(steps.flatMap((step) => step.tools))],
    cautions: cautionsFor(plan, partOf),
    steps,
  };
}

function partSlide(bodies: readonly RestingBody[], up: UpAxis): Slide {
  const shown = bodies.map((body) => ({ body, shift: ORIGIN }));
  const angles = homeAnglesFor(bodies, up);
  return { shown, framing: framingOf(viewBox(shown, orbitAxes(angles, up)), angles, up) };
}

/** Measured along the part's own axes, longest side first. Undefined where its unit is a guess. */
function ownSize(bodies: readonly RestingBody[]): string | undefined {
  if (bodies.some(({ state }) => state.part.sizeIsGuessed)) return undefined;
  const toPart = invertMatrix(bodies.reduce((a, b) => (b.size > a.size ? b : a)).state.matrix);
  const box = bodies
    .flatMap(({ meshes }) => meshes)
    .map(({ mesh, matrix }) => pointBounds(mesh.positions, multiplyMatrices(toPart, matrix)))
    .reduce(unite, EMPTY_BOUNDS);
  const sides = boundsSize(box).toSorted((a, b) => b - a);
  // Facets make a 10 mm pin 9.98 mm wide, so all sides are rounded as the longest is.
  const grain = 10 ** (Math.floor(Math.log10(sides[0])) - 2);
  return sizeText(
    sides.map((side) => (side > 10 * grain ? Math.round(side / grain) * grain : side)),
    3,
  );
}

/** The new parts wait at the start of their paths, each kind with its number. Other benches are left out. */
function stepSlide(
  layout: StepLayout,
  { angles, ghosts }: StepView,
  partOf: ReadonlyMap<string, ManualPart>,
  up: UpAxis,
): Slide {
  const there = layout.joined.map((one) => ({ ...one, opacity: ghosts.includes(one.body.id) ? GHOST_OPACITY : 1 }));
  const coming = layout.moves.flatMap(({ bodies, path, enters }) =>
    bodies.map((body) => ({ body, shift: add(layout.shift, totalShift(path)), highlight: 1, enters })),
  );
  const { back } = axesForUp(angles, up, layout.up);
  const balloons = new Map<ManualPart, Annotation>();
  for (const one of coming.filter(({ enters }) => enters)) {
    const part = partOf.get(one.body.id);
    const point = part && !balloons.has(part) && pointInSight(one, [...layout.joined, ...coming], back);
    if (part && point)
      balloons.set(part, { type: 'balloon', text: String(part.number), at: { point: add(point, one.shift) } });
  }
  const guides = layout.moves
    .filter(({ path }) => path.length > 0)
    .map(({ bodies, path }) => guideLine(bodies, path, translation(layout.shift)));
  return {
    framing: frameStep(layout, angles, up),
    shown: [...there, ...coming],
    annotations: [...guides, ...balloons.values()],
  };
}

function itemsOf(
  { moves, step }: StepLayout,
  parts: readonly ManualPart[],
  partOf: ReadonlyMap<string, ManualPart>,
): ManualStep['items'] {
  const fresh = moves.flatMap(({ bodies, enters }) => (enters ? bodies.map(({ id }) => partOf.get(id)) : []));
  return parts.flatMap((part) => {
    const extras =
      part.parts.length > 0
        ? []
        : (step.extras ?? []).filter(({ name, unit }) => name === part.name && unit === part.unit);
    const quantity = extras.reduce(
      (sum, extra) => sum + extra.quantity,
      (fresh.filter((one) => one === part).length * part.quantity) / (part.parts.length || 1),
    );
    return quantity > 0 ? [{ part, quantity }] : [];
  });
}

function cautionsFor({ forced, unresolved, flexible, kept }: Plan, partOf: ReadonlyMap<string, ManualPart>): string[] {
  const named = (ids: readonly string[]): string =>
    listNames([...new Set(ids.flatMap((id) => partOf.get(id) ?? []))].map(({ name, number }) => `${name} (${number})`));
  const cautions = [
    ...forced
      .filter(({ accepted }) => !accepted)
      .map(
        ({ parts, through }) =>
          `No way was found to build this as it is drawn: ${named(parts)} is shown passing through ${named(through)}.`,
      ),
    ...unresolved.map(
      ({ parts }) => `No way was found to put these together, so they are shown as one unit: ${named(parts)}.`,
    ),
    ...(flexible.length > 0 ? [`These must bend to go in: ${named(flexible)}.`] : []),
    ...kept.map(({ parts }) => `This comes as one unit, and is not taken apart: ${named(parts)}.`),
  ];
  return [...new Set(cautions)];
}
