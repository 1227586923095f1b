import { sumBy } from '../../core/collections.js';
import type { Manual, ManualLabels, ManualPart, ManualStep, StepItem } from '../../core/manual.js';
import { dot } from '../../core/vectors.js';
import { tidyName } from '../../planning/parts/tidy-name.js';
import { axesForUp, turnedAxes } from '../camera/turned-view.js';
import type { Explosion } from '../explode/explosion.js';
import type { StepLayout } from '../steps/step-layout.js';
import type { Storyboard } from '../storyboard.js';
import type { WordingKey } from './english.js';
import { PartPhrases } from './part-phrases.js';
import { amountOf, listParts, numberedParts, withPictures } from './parts-list.js';
import { atRest, explodedSlide, shownAs, wholeSlide } from './slides.js';
import { stepSlides } from './step-slides.js';
import { forcedIn, stepText, stepTitle, stepWarnings } from './step-text.js';
import type { Wording } from './wording.js';

const HEADINGS = { made: 'madeParts', bought: 'boughtParts', standard: 'standardParts', extra: 'supplies' } as const;
const LABELS = [
  'language',
  'finished',
  'explodedView',
  'parts',
  'steps',
  'tools',
  'trueSize',
  'trueSizeNote',
  'overview',
  'number',
  'picture',
  'quantity',
  'part',
  'details',
] as const;
/** The work is turned over, and not only on to a side, if the cosine between its two ways up is below this. */
const OVER = -0.7;

export interface ManualSettings {
  readonly wording: Wording;
  readonly title?: string;
  readonly revision?: string;
}

/** The instructions for a storyboard. The `explosion` is of the model as it stands upright. */
export function directManual(
  storyboard: Storyboard,
  explosion: Explosion | undefined,
  settings: ManualSettings,
): Manual {
  const { model, plan, bodyMap, layouts, finalFraming } = storyboard;
  const { wording, title = plan.title ?? (tidyName(model.name) || model.name), revision = plan.revision } = settings;
  const list = listParts(plan);
  const moved = new Set(
    layouts.flatMap(({ moves }) => moves.flatMap(({ bodies, enters }) => (enters ? bodies.map(({ id }) => id) : []))),
  );
  const parts = numberedParts(list, wording).map((part) =>
    part.parts.some((id) => moved.has(id)) ? withPictures(part, bodyMap, model.up) : part,
  );
  const phrases = new PartPhrases(wording, parts, plan);
  const steps = manualSteps(storyboard, parts, phrases);
  // Service instructions list only what they handle.
  const handled = new Map(phrases.counts(moved));
  const listed = parts.flatMap((part) => {
    const quantity = part.parts.length > 0 ? handled.get(part) : part.quantity;
    return quantity ? { part, quantity, amount: amountOf(quantity, part.unit, wording) } : [];
  });
  const counted = (count: number, one: WordingKey, many: WordingKey): string =>
    wording.say(count === 1 ? one : many, { count });
  const summary = `${counted(
    sumBy(listed, ({ part, quantity }) => (part.parts.length > 0 ? quantity : 0)),
    'onePart',
    'partCount',
  )}, ${counted(layouts.length, 'oneStep', 'stepCount')}`;
  const purpose = plan.replaces
    ? wording.say('serviceInstructions', { parts: phrases.of(plan.replaces) })
    : wording.say('assemblyInstructions');
  const cover = wholeSlide(atRest(bodyMap.values()), turnedAxes(finalFraming.angles, model.up, finalFraming.turn));
  return {
    title,
    subtitle: [purpose, revision && wording.say('revision', { revision }), summary].filter(Boolean).join(' · '),
    summary,
    labels: Object.fromEntries(LABELS.map((key) => [key, wording.say(key)])) as ManualLabels,
    model,
    cover: plan.replaces
      ? {
          ...cover,
          shown: cover.shown.map((one) => ({ ...one, role: plan.replaces?.includes(one.id) ? 'new' : 'ghost' })),
        }
      : cover,
    exploded: explosion && explodedSlide(explosion, bodyMap, list, plan.upright ?? model.up),
    groups: Object.entries(HEADINGS)
      .map(([group, heading]) => ({
        heading: wording.say(heading),
        items: listed.filter(({ part }) => (part.parts.length > 0 ? (part.group ?? 'made') : 'extra') === group),
      }))
      .filter(({ items }) => items.length > 0),
    tools: [...new Set(plan.steps.flatMap(({ tools = [] }) => tools))]
      .map((tool) => wording.term(tool))
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true })),
    cautions: cautionsFor(storyboard, phrases, moved),
    steps,
  };
}

function manualSteps(storyboard: Storyboard, parts: readonly ManualPart[], phrases: PartPhrases): ManualStep[] {
  const { model, plan, bodyMap, layouts, views } = storyboard;
  const hasScale = [...bodyMap.values()].every(({ state }) => !state.part.sizeIsGuessed);
  return layouts.flatMap((layout, i): ManualStep[] => {
    const { step, moves, isRemoval } = layout;
    const slides = moves.length > 0 ? stepSlides(layout, views[i], phrases, model.up) : {};
    const within =
      step.within === undefined ? undefined : phrases.wording.say('within', { letter: phrases.letterOf(step.within) });
    const own = {
      number: i + 1,
      title: stepTitle(layout, phrases),
      within,
      text: stepText(layout, layouts[i - 1], slides.slide?.axes, phrases, plan),
      warnings: stepWarnings(step, phrases, plan, hasScale),
      items: itemsOf(layout, parts, phrases),
      photo: isRemoval ? undefined : step.photo,
      ...slides,
    };
    const turn = turnBefore(storyboard, i, phrases.wording);
    return [subassemblyFrom(storyboard, i, phrases) ?? [], turn ? { ...turn, within } : [], own].flat();
  });
}

/** Shows the finished subassembly before its first step, and how many to make. */
function subassemblyFrom(
  { model, plan, layouts, views }: Storyboard,
  at: number,
  phrases: PartPhrases,
): ManualStep | undefined {
  const { wording } = phrases;
  const { within, make: count } = layouts[at].step;
  const own = [...layouts.keys()].filter((i) => layouts[i].step.within === within);
  if (within === undefined || own[0] !== at || plan.replaces) return undefined;
  const last = own[own.length - 1];
  const { joined, moves, up } = layouts[last];
  const bodies = [...joined.map(({ body }) => body), ...moves.flatMap((move) => move.bodies)];
  const slide = wholeSlide(
    atRest(bodies),
    axesForUp([views[last].angles[0], Math.abs(views[last].angles[1])], model.up, up),
  );
  return {
    title: wording.say('subassemblyTitle', {
      letter: phrases.letterOf(within),
      name: within.replace(/ subassembly( \d+)?$/, ''),
    }),
    text: [
      [wording.say('buildApart', { first: at + 1, last: last + 1 }), count && wording.say('make', { count })]
        .filter(Boolean)
        .join(' '),
    ],
    warnings: [],
    items: [],
    slide: { ...slide, badge: count ? wording.say('times', { count }) : undefined },
  };
}

/** Shows the work before and after it is turned for a step. */
function turnBefore({ model, layouts, views }: Storyboard, at: number, wording: Wording): ManualStep | undefined {
  const { step, up, joined, moves, shift, isRemoval } = layouts[at];
  const earlier = layouts.findLastIndex((other, i) => i < at && other.step.within === step.within);
  const cosine = earlier < 0 ? 1 : dot(layouts[earlier].up, up);
  if (cosine > 1 - 1e-6 || joined.length === 0) return undefined;
  const work = [
    ...joined,
    ...(isRemoval ? moves.flatMap(({ bodies }) => bodies.map((body) => ({ body, shift }))) : []),
  ];
  const [before, after] = [earlier, at].map((i) => {
    const [azimuth, elevation] = views[i].angles;
    return {
      ...wholeSlide(work, axesForUp([azimuth, Math.abs(elevation)], model.up, layouts[i].up)),
      shown: shownAs(work, 'seat'),
    };
  });
  return {
    title: wording.say(cosine < OVER ? 'turnOverTitle' : 'turnAsideTitle'),
    text: [wording.say(cosine < OVER ? 'turnOver' : 'turnAside')],
    warnings: [],
    items: [],
    slide: { ...after, before },
  };
}

/** The steps of a subassembly list the parts of one copy. */
function itemsOf(
  { moves, step, isRemoval }: StepLayout,
  parts: readonly ManualPart[],
  phrases: PartPhrases,
): StepItem[] {
  const fresh = moves.flatMap(({ bodies, enters }, i) =>
    enters && !step.moves[i].isCopy ? bodies.map(({ id }) => id) : [],
  );
  const extras = (isRemoval ? [] : (step.extras ?? [])).flatMap(({ name, unit, quantity }): [ManualPart, number][] => {
    const part = parts.find((one) => one.parts.length === 0 && one.name === name && one.unit === unit);
    return part ? [[part, quantity]] : [];
  });
  return [...phrases.counts(fresh), ...extras].map(([part, quantity]) => ({
    part,
    quantity,
    amount: amountOf(quantity, part.unit, phrases.wording),
  }));
}

function cautionsFor({ plan, layouts }: Storyboard, phrases: PartPhrases, moved: ReadonlySet<string>): string[] {
  const { wording } = phrases;
  const { unresolved, flexible, kept, loose } = plan;
  const named = (ids: readonly string[]): string =>
    phrases.of(
      ids.filter((id) => moved.has(id)),
      Infinity,
    );
  const units = named(kept.flatMap(({ parts, reason }) => (reason === 'bearing' ? [] : parts)));
  const forcedSteps = layouts.flatMap(({ step }, i) =>
    forcedIn(step, plan).some(({ accepted }) => !accepted) ? String(i + 1) : [],
  );
  const cautions = [
    loose && wording.say('looseCaution'),
    forcedSteps.length > 0 && wording.say('forcedCaution', { steps: wording.list(forcedSteps) }),
    ...unresolved.map(({ parts }) => wording.say('stuckCaution', { parts: named(parts) })),
    named(flexible) && wording.say('flexCaution', { parts: named(flexible) }),
    units && wording.say('keptCaution', { parts: units }),
  ];
  return [...new Set(cautions.filter((line): line is string => Boolean(line)))];
}
